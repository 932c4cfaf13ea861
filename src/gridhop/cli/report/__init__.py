"""What `check` and `stress` tell people, and the same as JSON."""
