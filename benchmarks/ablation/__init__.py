"""What each part of the search is worth. `__main__.py` has the method."""
