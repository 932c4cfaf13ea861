import sys

for line in sys.stdin:
    s, x, y, dx, dy = map(int, line.split())
    if s == 0:
        break
    for n in range(min(2 * s, 1005)):
        if x % s and y % s and (x // s + y // s) % 2:
            print(f"After {n} jumps the flea lands at ({x}, {y}).")
            break
        x, y = x + dx, y + dy
    else:
        print("The flea cannot escape from black squares.")
