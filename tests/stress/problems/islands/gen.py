"""How many groups of # a grid has, joined along edges."""

from random import choice, randint

height, width = randint(1, 500), randint(1, 500)
print(height, width)
for _ in range(height):
    print("".join(choice(".#") for _ in range(width)))
