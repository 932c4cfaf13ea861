"""The longest run of one letter in a string."""

import random
import string

n = random.randint(1, 100000)
print("".join(random.choices(string.ascii_lowercase, k=n)))
