"""The least common multiple of two numbers, or "Large" past 10^18."""

from random import randint

print(randint(1, 10**18), randint(1, 10**18))
