"""The commands and reports that serve only the flea and the puzzle."""
