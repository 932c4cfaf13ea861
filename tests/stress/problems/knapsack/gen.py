"""The most value that fits in a bag."""

from random import randint

n, room = randint(1, 100), randint(1, 100000)
print(n, room)
for _ in range(n):
    print(randint(1, room), randint(1, 10**9))
