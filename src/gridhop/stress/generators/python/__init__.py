"""Python generators. `worker` and `steering` run in the generator's own process."""
