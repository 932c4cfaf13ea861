"""How many connected parts a graph has. No edge is a loop, or comes twice."""

from random import Random

rng = Random()
n = rng.randint(2, 100000)
m = rng.randint(1, min(100000, n * (n - 1) // 2))
edges = set()
while len(edges) < m:
    a, b = rng.randint(1, n), rng.randint(1, n)
    if a != b:
        edges.add((min(a, b), max(a, b)))
print(n, m)
for a, b in edges:
    print(a, b)
