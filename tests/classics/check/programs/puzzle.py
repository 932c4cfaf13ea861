number = 0
while (first := input()) != "Z":
    cells = list(first + "".join(input() for _ in range(4)))
    moves = input()
    while not moves.endswith("0"):
        moves += input()
    number += 1
    print("\n" * (number > 1) + f"Puzzle #{number}:")
    gap = cells.index(" ")
    for move in moves[:-1]:
        to = gap + {"A": -5, "B": 5, "L": -1, "R": 1}[move]
        if not 0 <= to < 25 or (move in "LR" and to // 5 != gap // 5):
            print("This puzzle has no final configuration.")
            break
        cells[gap], cells[to], gap = cells[to], " ", to
    else:
        for start in range(0, 25, 5):
            print(" ".join(cells[start : start + 5]))
