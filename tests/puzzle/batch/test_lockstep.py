from random import Random

import pytest

from gridhop.puzzle.batch import lockstep
from gridhop.puzzle.checking.groups import legal_moves, shuffled
from gridhop.puzzle.rules import Case, replay


@pytest.mark.parametrize("length", [0, 200, 201, 999, 5000, 70_000])
@pytest.mark.parametrize("spoiler", ["", "AAAAA", "BBBBB", "LLLLL", "RRRRR", "Q", "中"])
def test_lanes_agree_with_the_plain_replay(length, spoiler, monkeypatch):
    monkeypatch.setattr(lockstep, "_MAX_LANES", 301)  # Several batches of lanes, and an odd number.
    rng = Random(f"{length}{spoiler}")
    cells = shuffled(rng)
    moves = legal_moves(rng, cells, length)
    for at in (0, rng.randint(0, length), length):
        spoilt = moves[:at] + spoiler + moves[at:]
        case = Case(cells, "\n".join(spoilt[i : i + 70] for i in range(0, len(spoilt), 70)))
        assert lockstep.replay_long(case) == replay(case)
