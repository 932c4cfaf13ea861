"""How many pairs of places hold equal numbers."""

import random
import time

random.seed(time.time())
n = random.randint(2, 200000)
print(n)
print(" ".join(str(random.randint(1, 10**9)) for _ in range(n)))
