"""Meet a request for one input, by running a generator until its strategies suit the budget."""

from collections.abc import Callable, Sequence
from math import log2
from random import Random
from typing import NamedTuple

from gridhop.stress import budgets
from gridhop.stress.budgets import BYTES_A_DRAW, LARGE, REHEARSAL_SIZE
from gridhop.stress.draws.picks import Plan
from gridhop.stress.draws.record import Structure
from gridhop.stress.draws.strategies import FIRST_LARGE, Narrow, Ordinary, StrategyPicker

DrawRecord = list[tuple[int, int, int, int]]  # The fields of each `Draw`. Plain tuples are quicker.


class Request(NamedTuple):
    """Asks for a new input from a seed, or for a replay of these values for each site."""

    seed: int | dict[int, list[int]]
    budget: int  # Of draws.
    seconds: float
    recorded: bool = False
    large_runs: int = 0  # How many came before.
    arguments: tuple[str, ...] = ()
    is_ordinary: bool = False  # Then every draw is uniform, as it would be without gridhop.
    fixed_draws: int = 0  # Every input of this generator needs so many, on top of the budget.
    stdin: bytes = b""
    constants: tuple[int, ...] = ()  # These take the places of the generator's own.
    is_narrow: bool = False


class RunPlan(NamedTuple):
    """Says how one run of the generator is to draw."""

    values: Plan
    budget: int
    recorded: bool = False
    may_get_stuck: bool = False  # Then it turns to uniform draws before its budget is spent.


class Reply(NamedTuple):
    inputs: Sequence[bytes] | None  # It is None if the run was abandoned.
    draws: int
    record: DrawRecord | None = None
    error: str | None = None
    structure: Structure = Structure()


Execute = Callable[[RunPlan], Reply]


def handle(request: Request, execute: Execute, is_late: Callable[[], bool]) -> Reply:
    if isinstance(request.seed, dict):
        return execute(RunPlan(request.seed, request.budget, recorded=True))
    rng, budget = Random(request.seed), request.budget
    if request.is_ordinary:
        return execute(RunPlan(Ordinary(rng), budget, request.recorded))
    most = budget + request.fixed_draws
    allowance = min(6 * most + 1000, max(most, LARGE))
    for _ in range(budgets.STRATEGY_TRIES):
        if budget >= LARGE:
            picker = _rehearsed(rng, budget, request.large_runs, execute)
        else:
            picker = Narrow(rng) if request.is_narrow else StrategyPicker(rng, budget)
        reply = execute(RunPlan(picker, most, request.recorded, budget >= budgets.MEDIUM))
        size = sum(map(len, reply.inputs or ()))
        if reply.error or (reply.inputs is not None and size <= BYTES_A_DRAW * most):
            return reply
        allowance -= reply.draws + size // BYTES_A_DRAW
        if allowance <= 0 or is_late():
            break
    return Reply(None, reply.draws)


def _rehearsed(rng: Random, budget: int, large_runs: int, execute: Execute) -> StrategyPicker:
    """Choose the strategies of a large run, and try them in miniature.

    That shows whether they get stuck in a rejection loop, and how fast the input grows with its
    sizes. A grid is then given sides that fit the budget, where its largest would not.
    """

    def draws_with(picker: StrategyPicker) -> int:
        reply = execute(RunPlan(picker, budgets.REHEARSAL_DRAWS))
        return 0 if reply.inputs is None else reply.draws

    first_choice = FIRST_LARGE[large_runs] if large_runs < len(FIRST_LARGE) else None
    for items in [first_choice, *[None] * (budgets.REHEARSAL_TRIES - 1)]:
        seed = rng.getrandbits(64)
        full = draws_with(StrategyPicker(Random(seed), budget, items, REHEARSAL_SIZE))
        half = full and draws_with(StrategyPicker(Random(seed), budget, items, REHEARSAL_SIZE // 2))
        if not (full and half):
            continue
        power = round(log2(full / half))  # It is 1 for a list, and 2 for a grid.
        if power < 2 or (large_runs + 1) % budgets.UNFITTED_EVERY == 0:
            return StrategyPicker(Random(seed), budget, items)
        ceiling = REHEARSAL_SIZE * (budgets.FITTED_SHARE * budget / full) ** (1 / power)
        return StrategyPicker(Random(seed), budget, items, int(ceiling))
    return StrategyPicker(rng, budget, first_choice)
