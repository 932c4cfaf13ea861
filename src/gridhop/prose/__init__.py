"""Turn a statement that describes its input in sentences into the plain notation."""
