"""Split a statement into its sections and its samples, for `formats` and for `problems`."""
