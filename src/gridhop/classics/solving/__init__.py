"""Read the input of the flea or the puzzle, and write the answers."""
