"""A problem as a judge imports it, with a module for each format."""
