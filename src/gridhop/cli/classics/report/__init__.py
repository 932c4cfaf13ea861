"""What `check` tells people."""
