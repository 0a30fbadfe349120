"""Programs in a total subset of Python, which give the weights of the next token."""
