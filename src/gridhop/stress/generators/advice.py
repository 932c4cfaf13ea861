"""Advice on a generator that repeats itself or fails, in the generator's own language."""

import re

from gridhop.i18n import tr, tr_n
from gridhop.programs.paths import code_of
from gridhop.programs.source import Source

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


def on_failure(source: Source) -> list[str]:
    if not _TAKES_PARAMETERS.search(code_of(source)):
        return []
    return [tr("If it needs parameters, give them as in {option}.", option='--args "100 {seed}"')]
