"""The first stage: from a pasted statement, or a typed file, to plain notation."""
