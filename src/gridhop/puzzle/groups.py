from gridhop.puzzle.rules import *


def shuffled(rng):
    return "".join(rng.sample("ABCDEFGHIJKLMNOPQRSTUVWX ", 25))


def legal_moves(rng, cells, n):
    g = cells.index(" ")
    r = []
    for _ in range(n):
        m, g = rng.choice(list(neighbours(5, 5)[g].items()))
        r.append(m)
    return "".join(r)
