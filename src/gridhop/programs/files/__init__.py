"""Follow the files that a program opens, and keep them away from the user's own."""
