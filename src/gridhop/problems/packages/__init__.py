"""A module for each kind of package. Each reads its settings from the package's files."""
