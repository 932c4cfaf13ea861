"""A source file: its syntax, its variants, and what a language must say of itself."""
