"""Java."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gridhop.i18n import N_, tr
from gridhop.programs.caching.builds import cached
from gridhop.programs.caching.dependencies import digest_of_file
from gridhop.programs.files.redirecting import in_other_languages
from gridhop.programs.languages.overflows import java_checks
from gridhop.programs.running.run import CannotRun, Limits, Program, run
from gridhop.programs.source.pitfalls import Pitfall
from gridhop.programs.source.source import Build, CompileError, Language, Source, tool
from gridhop.programs.source.syntax import without_comments
from gridhop.programs.source.variant import Variant
from gridhop.text import decode

_QUICK = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en")
_QUICK_COMPILER = (*_QUICK, "-XX:TieredStopAtLevel=1")  # A solution needs the optimizing compiler.
# Since JDK 19, standard output no longer follows file.encoding.
_UTF_8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr")]
_OWN_SETTINGS = ("CLASSPATH", "JDK_JAVAC_OPTIONS")
_ANY_MAIN_SINCE = 25  # From this JDK on, `void main()` is enough.
_PITFALLS = [
    Pitfall(
        r"\bpackage\s+[\w.]+",
        N_("a judge may refuse a class in a package; delete the package line"),
        may_build=True,
    )
]


def _build(source: Source) -> Build:
    java = tool("java")
    try:
        copy = _compile_as(source, "Main.java")
    except CompileError as error:
        wanted = re.search(r"should be declared in a file named ([\w$]+\.java)", str(error))
        if not wanted:
            raise
        copy = _compile_as(source, wanted[1])
    memory = [f"-Xmx{source.settings.memory_mib}m", "-Xmn8m", f"-Xss{source.stack_mib}m"]
    command = [java, *_QUICK, *memory, *_UTF_8, *source.for_an_online_judge("-DONLINE_JUDGE=true")]
    command += [*source.variant.flags, "-cp", str(source.folder)]
    start = run(Program([*command, "-version"], source.folder), b"", Limits(60, 4096))
    if start.stopped:
        words = (decode(start.stdout) + start.stderr).strip()
        raise CannotRun(tr("Java cannot start on this machine: {words}", words=words))
    version = re.search(r'version "(\d+)', start.stderr)
    main = _main_class(source, copy, bool(version and int(version[1]) >= _ANY_MAIN_SINCE))
    warnings = []
    if (name := main.rpartition(".")[2]) != "Main":
        message = N_("the class is {name}, but most judges want it to be called Main")
        warnings.append(tr(message, name=name))
    # Garbage may fill the heap before it is collected, and that is no fault.
    program = Program([*command, main], source.folder, overhead_mib=256)
    return Build(program, source, warnings=warnings, copy=copy)


def _compile_as(source: Source, copy: str) -> str:
    source.write(copy, source.copies[source.copy])
    quick = [f"-J{flag}" for flag in _QUICK_COMPILER]
    flags = [*quick, "-encoding", "UTF-8", "-d", ".", *source.settings.flags]
    javac = tool("javac")
    command = [javac, *flags, copy, *source.neighbours]
    compile = partial(source.compile, *command, copy=copy)
    # This file has the compiler's version. A library would not be listed, so none is allowed for.
    release = Path(javac).resolve().parent.parent / "release"
    if release.is_file() and not (source.settings.flags or any(map(os.environ.get, _OWN_SETTINGS))):
        recipe = [command, digest_of_file(javac), digest_of_file(release)]
        cached(source, recipe, ["**/*.class"], compile)
    else:
        compile()
    return copy


def _main_class(source: Source, copy: str, takes_any_main: bool) -> str:
    classes = sorted(source.folder.rglob("*.class"), key=lambda p: (p.stem + ".java" != copy, p))
    for path in classes:
        code = path.read_bytes()
        is_entry = takes_any_main or b"([Ljava/lang/String;)V" in code
        if b"\0\4main" in code and is_entry and copy.encode() in code:
            return ".".join(path.relative_to(source.folder).with_suffix("").parts)
    words = f"{source.path.name}: no class has public static void main(String[] args)\n"
    raise CompileError(words, tr("A Java program needs a main method, written exactly so."))


def _classes(text: str) -> Iterator[str]:
    """Yield the files of the classes that this text names but does not declare."""
    code = without_comments(text, "java")
    declared = re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code)
    named = set(re.findall(r"\b[A-Z]\w*", code)) - {"Main", *declared}
    yield from (f"{name}.java" for name in sorted(named))
    imported = re.findall(r"import\s+(\w+(?:\.\w+)*(?:\.\*)?);", text)
    qualified = re.findall(r"(?<![\w.])(?:[a-z]\w*\.)+[A-Z]\w*", code)
    yield from (f"{name.replace('.', '/')}.java" for name in sorted({*imported, *qualified}))


JAVA = Language(
    "Java",
    [".java"],
    "java",
    _build,
    "public class Main { public static void main(String[] args) {} }\n",
    _classes,
    _PITFALLS,
    file_words=["File", "Files", "RandomAccessFile"],
    file_calls=["*.File*", "*.PrintWriter", "*.PrintStream"],
    redirected=in_other_languages.redirected,
    reference_checks=java_checks,
    as_a_reference=Variant(flags=["-ea"]),  # Java ignores `assert` unless it is told otherwise.
)
