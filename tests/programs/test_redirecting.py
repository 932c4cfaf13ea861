"""A path is redirected when it is opened, and no other string changes."""

import pytest
from support import gridhop, need_tools_for, posix_only, source_at, thorough_but, write_files

from gridhop.programs.building.build import build_confined
from gridhop.programs.files.confining import local_path
from gridhop.programs.files.mentioned import redirected
from gridhop.programs.files.solution_runner import SolutionRunner
from gridhop.programs.running.run import Limits
from gridhop.programs.source.source import FileNames

C = "#include <stdio.h>\n#include <stdlib.h>\n#include <fcntl.h>\n#include <unistd.h>\n"
CPP = C + "#include <algorithm>\n#include <filesystem>\n#include <fstream>\n#include <string>\n"
JAVA = "import java.io.*; import java.nio.file.*;\n"
JAVA += 'class Main { static final String KEPT = "HOME/kept";'
JAVA += "public static void main(String[] a) throws Exception {"
# Each tries to change the user's files, and then prints a path and a sum.
PROGRAMS = {
    "a.c": C
    + """int main() { char name[999]; sprintf(name, "%s/%s", "HOME", "kept");
        fclose(fopen(name, "w")); remove("HOME/kept"); close(creat("HOME/new", 0600));
        rename("HOME/kept", "HOME/moved"); system("echo x > HOME/kept; mkdir HOME/folder");
        printf("HOME/%s 7/2.\\n", "amy"); }""",
    "own_names.c": """#include <stdio.h>
        int open[9]; void unlink(const char *s) { printf("%s 7/2.\\n", s); }
        int main() { if (0) freopen("in.txt", "r", stdin); unlink("HOME/amy"); }""",
    "a.cpp": CPP
    + """int main() { std::string home = "HOME", s = "x/"; std::ofstream(home + "/kept") << 1;
        std::filesystem::remove(home + "/kept"); std::filesystem::create_directories("HOME/a/b");
        std::error_code error; std::filesystem::remove_all(home, error);
        std::filesystem::remove("HOME/kept", error);
        s.erase(std::remove(s.begin(), s.end(), 'x'), s.end());
        puts((home + s + "amy 7/2.").c_str()); }""",
    "a.py": """import os, pathlib, shutil, subprocess
home = "HOME"
open(home + "/" + "kept", "w").close()
pathlib.Path(home, "new").write_text("")
os.remove(os.path.join(home, "kept"))
os.makedirs(home + "/a/b")
shutil.rmtree(home)
os.system("echo x > HOME/kept")
subprocess.run(["touch", home + "/new"])
os.remove(home + "/kept")
print(home + "/amy 7/2.")""",
    "Main.java": JAVA
    + """new FileWriter(KEPT).close(); File old = new File("HOME/kept"); old.delete();
        Files.write(Paths.get("HOME/new.txt"), new byte[0]);
        for (String task : new String[] {"HOME/kept"}) new PrintWriter(task + "").close();
        String shown = "HOME/amy"; System.out.println(Paths.get(shown) + " 7/2."); }}""",
    "a.js": """const fs = require("fs"), kept = "HOME/kept.txt"
        fs.writeFileSync(kept, "")
        console.log("HOME/amy 7/2.")""",
    "a.rs": """const KEPT: &str = "HOME/kept.txt";
        fn main() { std::fs::File::create(KEPT).unwrap(); println!("HOME/amy 7/2."); }""",
    "a.go": """package main
        import "os"
        func main() { os.Create("HOME/new.txt"); os.Remove("HOME/kept")
        os.Stdout.WriteString("HOME/amy 7/2.\\n") }""",
    "a.pas": """var f: text;
        begin assign(f, 'HOME/new.txt'); rewrite(f); close(f); writeln('HOME/amy 7/2.') end.""",
}


def outcome_of(name, text, folder):
    need_tools_for(name)
    write_files(folder, {name: text})
    source = source_at(folder / name, folder / "build")
    built = build_confined(source, redirected(source, names_missing_files=True))
    return SolutionRunner(built.program, built.source, FileNames())(b"", Limits(30))


@posix_only
@pytest.mark.parametrize("name", thorough_but(PROGRAMS, ["a.c", "own_names.c", "a.py"]))
def test_the_users_files_stay_and_so_do_the_programs_strings(name, tmp_path):
    write_files(home := tmp_path / "home", {"kept": "mine"})
    outcome = outcome_of(name, PROGRAMS[name].replace("HOME", str(home)), tmp_path)
    assert outcome.stdout.decode() == f"{home}/amy 7/2.\n", outcome.stderr
    assert {path.name: path.read_text() for path in home.iterdir()} == {"kept": "mine"}


def test_a_file_beside_a_python_program_is_followed(tmp_path):
    text = 'import os\nopen(os.path.dirname(__file__) + "/data/a.out", "w").write("7")'
    assert outcome_of("a.py", text, tmp_path).stdout == b"7"


def test_c_and_python_agree_on_each_local_path(tmp_path):
    paths = ["D:\\a\\b", "c:/b", "/a/b", "~/b", "../../../../b", "../b", "a\\b", "b", "/dev/null"]
    listed = ", ".join('"' + path.replace("\\", "\\\\") + '"' for path in paths)
    text = C + f'const char *paths[] = {{{listed}}};\nint main() {{ int i; remove("x");'
    text += f"for (i = 0; i < {len(paths)}; i++) puts(gridhop_local_path(paths[i])); }}"
    assert outcome_of("a.c", text, tmp_path).stdout.decode().split() == list(map(local_path, paths))


def test_a_raw_file_of_python_leaves_the_real_one_alone(tmp_path):
    precious = tmp_path / "precious.log"
    text = f"import io\nio.FileIO({str(precious)!r}, 'w').write(b'lost')\nprint(1)"
    write_files(tmp_path, {"a.py": text, "1.in": "1\n", "1.ans": "1\n", "precious.log": "kept"})
    assert gridhop("test", "a.py", cwd=tmp_path).returncode == 0
    assert precious.read_text() == "kept"
