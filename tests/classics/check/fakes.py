"""Programs that are Python functions, run on a clock that only they move."""

from gridhop.classics.check.program_runner import ProgramRunner
from gridhop.classics.check.search import Search
from gridhop.cli.classics.table import suite_of
from gridhop.programs.running.run import Limits, Outcome

HANG = float("inf")


def flea(
    white=lambda s, x, y: x % s and y % s and (x // s + y // s) % 2,
    first=0,
    cap=lambda s: 2 * s + 1,
    gives_up=lambda s, dx, dy, jumps: False,
    cost=lambda number, lands: 0,
    most=None,
    prompt="",
):
    """A solution with these choices. It returns its output, and the seconds that it takes."""

    def program(stdin):
        numbers, output, seconds = list(map(int, stdin.split())), prompt, 0.002
        cases = [numbers[at : at + 5] for at in range(0, len(numbers) - 4, 5)]
        for number, (s, x, y, dx, dy) in enumerate(cases[:most], 1):
            if s == 0:
                break
            answer = "The flea cannot escape from black squares.\n"
            for k in range(first, min(cap(s), s + 5)):
                if gives_up(s, dx, dy, k):
                    break
                if white(s, x + k * dx, y + k * dy):
                    answer = f"After {k} jumps the flea lands at ({x + k * dx}, {y + k * dy}).\n"
                    break
            output += answer
            seconds += cost(number, answer.startswith("After"))
        return output, seconds

    return program


def runner_of(program, problem="flea"):
    def run_once(stdin, limits):
        output, seconds = program(stdin.decode())
        if seconds > limits.seconds:
            return Outcome("TLE", -9, b"", "", limits.seconds)
        return Outcome(None, 0, output.encode(), "", seconds)

    return ProgramRunner(suite_of(problem), run_once, Limits())


def searched(program, groups=("sample", "small", "late")):
    runner = runner_of(program)
    search = Search(runner, runner.problem.mistakes)
    for group in runner.problem.groups:
        if group.name in groups:
            search.try_group(
                group.name, group.files(1, 1500 if group.name == "small" else 100).values(), 1
            )
    return search, runner


def names(search):
    return [
        f.mistake.id if f.mistake else f"{f.tier} {f.trial.verdict}"
        for f in search.diagnoser.findings
    ]
