"""Pattern programs: their tree, the matcher that scores them, and their rules."""
