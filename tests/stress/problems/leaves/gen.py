"""How many leaves a tree has. The generator is built on CYaRon."""

import random

from cyaron import Graph

n = random.randint(1, 50000)
print(n)
for edge in Graph.tree(n).iterate_edges():
    print(edge.start, edge.end)
