"""Input formats, as statements give them. One description draws, reads and validates inputs.

`load` takes a text through three stages. `statement` makes plain notation of it, `syntax` parses
each line of that, and `building` makes a frozen `model.Format`. `walk` then goes over the model,
with values that are drawn, recorded, or read from a file.
"""
