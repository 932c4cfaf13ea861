"""The most meetings that fit in one room. One may begin as another ends."""

from random import randint, sample

n = randint(1, 100000)
print(n)
for _ in range(n):
    print(*sorted(sample(range(10**9 + 1), 2)))
