"""Whether any three of some different points lie on a line."""

from random import randint

n, points = randint(3, 100), []
while len(points) < n:
    point = randint(-(10**9), 10**9), randint(-(10**9), 10**9)
    if point not in points:
        points.append(point)
print(n)
for point in points:
    print(*point)
