"""For each of several lists, how many different numbers it has."""

import random
import sys

random.seed(int(sys.argv[1]))
cases = random.randint(1, 100)
print(cases)
for _ in range(cases):
    n = random.randint(1, 2000)
    print(n)
    print(*[random.randint(1, 100000) for _ in range(n)])
