"""Turn a source into a program, and into the variants that check it."""
