"""The largest sum of a run of at least one number."""

from random import randint

n = randint(1, 200000)
print(n)
print(*[randint(-(10**9), 10**9) for _ in range(n)])
