"""Bytes to cases: encodings, numbered lines, and the choice between a reader and a batch path."""
