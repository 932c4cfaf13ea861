from itertools import permutations
from random import Random

import pytest

from gridhop import puzzle
from gridhop.puzzle import Board
from gridhop.puzzle.board import cells, from_cells
from gridhop.puzzle.routing import beam, reach
from gridhop.puzzle.routing.plan import plan


def distances(goal):
    """Plain breadth-first search, sharing no code with the package."""
    width, found = goal.width, {tuple(cells(goal)): 0}
    queue = list(found)
    for board in queue:
        gap = board.index(None)
        for to in (
            gap - width,
            gap + width,
            gap - 1 if gap % width else -1,
            gap + 1 if (gap + 1) % width else -1,
        ):
            if 0 <= to < len(board):
                child = list(board)
                child[gap], child[to] = child[to], None
                if tuple(child) not in found:
                    found[tuple(child)] = found[board] + 1
                    queue.append(tuple(child))
    return found


def shuffled(rng, tiles, width):
    return from_cells(rng.sample(tiles, len(tiles)), width)


@pytest.mark.parametrize(
    "text",
    ["_", "AB_C/", "A/_/A/B", "AB/C_", "A_/AB", "ABC/_DE", "AB/C_/DE", "AAB/C_D", "AB/AB/_A"],
)
def test_every_arrangement_against_breadth_first_search(text):
    goal = Board.parse(text)
    known = distances(goal)
    for tiles in set(permutations(cells(goal))):
        board = from_cells(tiles, goal.width)
        assert puzzle.reachable(board, goal) == (tiles in known)
        if tiles in known:
            route = plan(board, goal)
            assert (board.play(route.moves), len(route.moves)) == (goal, known[tiles])
            assert route.is_shortest
        else:
            with pytest.raises(puzzle.Unreachable):
                puzzle.route(board, goal)


@pytest.mark.parametrize("text", ["123/4_5/678", "12/34/_5/67"])
def test_eight_and_nine_cells_against_breadth_first_search(text):
    goal, rng = Board.parse(text), Random(1)
    known = distances(goal)
    for board in [
        from_cells(list(known)[-1], goal.width),
        *(shuffled(rng, cells(goal), goal.width) for _ in range(60)),
    ]:
        length = known.get(tuple(cells(board)))
        assert puzzle.reachable(board, goal) == (length is not None)
        if length is not None:
            assert len(puzzle.route(board, goal)) == length
            # A beam that is wider than the puzzle drops nothing, so it must be exact too.
            if board.height == 4:
                assert len(beam.beam_path(reach.task(board, goal), 50_000, 99, print)) == length


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(8))
def test_routes_replay_on_many_shapes_and_goals(seed):
    rng = Random(seed)
    for _ in range(25):
        height, width = (rng.choice([1, 2, 2, 3, 4, 5, 6, 7, 12]) for _ in "hw")
        kinds = rng.choice([2, 5, height * width - 2, height * width]) or 1
        tiles = [*(str(n % kinds) + "t" for n in range(height * width - 1)), None]
        board, goal = shuffled(rng, tiles, width), shuffled(rng, tiles, width)
        if puzzle.reachable(board, goal):
            assert board.play(plan(board, goal, rng.choice([0, 0.0001, 0.01])).moves) == goal


@pytest.mark.parametrize(("height", "width"), [(30, 30), (2, 64), (64, 3)])
def test_large_boards(height, width):
    rng = Random(1)
    tiles = [*map(str, range(2, height * width)), "2", None]
    board, goal = shuffled(rng, tiles, width), shuffled(rng, tiles, width)
    route = plan(board, goal, 0.01)
    assert (board.play(route.moves), route.is_shortest) == (goal, False)


def test_a_near_goal_gets_a_shortest_route_at_any_size():
    goal = from_cells([*map(str, range(1, 400)), None], 20)
    assert plan(goal.play("AALLBL"), goal) == ("RARRBB", True)
    far = plan(goal.play("AAAAALLLLLBBBBRRRRAAALLLBB"), goal, 0.1)
    assert (len(far.moves), far.is_shortest) == (26, True)


@pytest.mark.thorough
def test_the_beam_is_far_shorter_than_reduction_and_repeatable():
    rng, tiles = Random(3), [*"ABCDEFGHIJKLMNOPQRSTUVWA", None]
    board, goal = shuffled(rng, tiles, 5), shuffled(rng, tiles, 5)
    moves = puzzle.route(board, goal)
    assert moves == puzzle.route(board, goal)
    assert len(moves) < 0.6 * len(plan(board, goal, 0).moves)


def test_natural_order():
    assert reach.natural_goal(Board.parse("10 b2 0/2 b10 A")) == Board.parse("2 10 A/b2 b10 0")


def test_boards_that_do_not_match():
    for function in (puzzle.route, puzzle.reachable):
        with pytest.raises(ValueError, match="different tiles"):
            function(Board.parse("AB/C_"), Board.parse("AB/A_"))
        with pytest.raises(ValueError, match="2x2, but the goal is 1x4"):
            function(Board.parse("AB/C_"), Board.parse("ABC_/"))
        with pytest.raises(TypeError):
            function("AB/C_", "AB/C_")
