"""The longest path in a tree, whose nodes and edges come in any order."""

import random

n = random.randint(2, 100000)
names = list(range(1, n + 1))
random.shuffle(names)
edges = [(names[random.randrange(node)], names[node]) for node in range(1, n)]
random.shuffle(edges)
print(n)
for a, b in edges:
    print(a, b)
