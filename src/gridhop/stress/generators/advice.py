"""Advice on a generator that repeats itself or fails, in the generator's own language."""

import re

from gridhop.i18n import N_, tr, tr_n
from gridhop.programs.files.mentioned import code_of, literals
from gridhop.programs.source.source import Source

_USES_THE_CLOCK = re.compile(r"(?i)\btime\s*\(|randomize|\.Unix\(\)|\bseed")
_SEED_FROM_ARGUMENT = {
    "C": "seed = atoi(argv[1])",
    "C++": "seed = atoi(argv[1])",
    "Python": "seed = int(sys.argv[1])",
    "Java": "new Random(Long.parseLong(args[0]))",
    "JavaScript": "seed = Number(process.argv[2])",
    "Rust": "std::env::args().nth(1)",
    "Go": "strconv.Atoi(os.Args[1])",
    "Pascal": "Val(ParamStr(1), RandSeed)",
}
_RUNS_A_PROGRAM = re.compile(r"\b(?:system|popen|output_gen|subprocess|Compare)\b")
_A_BUILT_PROGRAM = re.compile(r"(?:\.[/\\])?([\w-]+)(?:\.exe)?(?=\s|$)")
_NOT_THERE = N_(
    "It runs {program}, which is not there. Build that, or take out the line that runs it: "
    "gridhop gets the answers from the reference."
)
_TAKES_PARAMETERS = re.compile(
    r"\barg[vs]\s*\[\s*[2-9]|\bopt\s*[<(]|add_argument|argv\[1:|\bargc\s*[<!]"
)


def on_repeats(source: Source, different: int, runs: int) -> str:
    seen = tr_n(
        "the generator keeps printing the same input: {count:,} in {runs:,} runs",
        "the generator keeps printing the same inputs: {count:,} in {runs:,} runs",
        different,
        runs=runs,
    )
    code = code_of(source)
    if not _USES_THE_CLOCK.search(code) or re.search(r"(?i)arg[vs]\s*[\[(]\s*\w|ParamStr", code):
        return seen
    example = _SEED_FROM_ARGUMENT[source.language.name]
    return tr("{seen}; seed it from its argument, as in {example}", seen=seen, example=example)


def on_failure(source: Source, errors: str, *, has_arguments: bool) -> list[str]:
    """`errors` is all that was said of the failure."""
    for text in literals(source) if _RUNS_A_PROGRAM.search(code_of(source)) else ():
        program = _A_BUILT_PROGRAM.match(text)
        is_a_command = program and program[0] != program[1]
        if (
            program
            and is_a_command
            and program[1] in errors
            and not (source.path.parent / program[0]).exists()
        ):
            return [tr(_NOT_THERE, program=program[0])]
    if has_arguments or not _TAKES_PARAMETERS.search(code_of(source)):
        return []
    return [tr("If it needs parameters, give them as in {option}.", option='--args "100 {seed}"')]
