"""Keep builds from one command to the next."""
