"""The fewest swaps that sort a permutation."""

from random import randint, sample

n = randint(1, 200000)
print(n)
print(*sample(range(1, n + 1), n))
