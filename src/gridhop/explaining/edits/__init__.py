"""Small edits that may mend a program. All are built into one, and a file says which is on."""
