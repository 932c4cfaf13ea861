"""The whole part of a square root."""

import random

print(random.getrandbits(60))
