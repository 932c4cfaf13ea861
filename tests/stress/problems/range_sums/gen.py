"""Queries that set an item (1 i x) or ask for the sum of a range (2 l r)."""

from random import randint


def value():
    return randint(0, 10**9)


n, q = randint(1, 200000), randint(1, 200000)
print(n, q)
print(*[value() for _ in range(n)])
for _ in range(q):
    if randint(1, 2) == 1:
        print(1, randint(1, n), value())
    else:
        left = randint(1, n)
        print(2, left, randint(left, n))
