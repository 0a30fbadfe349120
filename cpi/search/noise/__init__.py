"""Finding the clean model behind errorful input, with the proposers of every other family."""
