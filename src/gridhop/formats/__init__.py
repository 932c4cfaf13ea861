"""Input formats, as statements give them. One description draws, reads and validates inputs.

`parsing` turns a file into a `model.Format`, and `walk` goes over that with one of the `drawing`
sources, or with the values of a file.
"""
