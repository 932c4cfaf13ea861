"""What `check`, `gen` and `export` need to know about the puzzle."""
