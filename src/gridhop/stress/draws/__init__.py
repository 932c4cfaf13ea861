"""Choose, record and replay the random values that a generator draws."""
