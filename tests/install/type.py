"""Usage: type.py bash|zsh|fish DATADIR <LINES

Types `judge LINE` into the shell on a terminal, with a Tab for each ^, and prints the arguments
that a stand-in for the judge then gets. The shell has to find the completion in DATADIR itself.
"""

import os
import pty
import re
import select
import sys
import tempfile
from pathlib import Path

PATIENCE_S = 60
# Each prompt is split in two here, so that the command's echo does not look like it.
SHELLS = {
    "bash": (["--norc", "-i"], ". /usr/share/bash-completion/bash_completion; PS1='rea''dy> '"),
    "zsh": (["-f", "-i"], "fpath+=($XDG_DATA_DIRS/zsh/site-functions); autoload compinit; "
            "compinit -uD; PS1='rea''dy> '"),
    "fish": (["-i"], "set fish_autosuggestion_enabled 0; "
             "function fish_prompt; echo 'rea''dy> '; end"),
}


def expect(terminal: int, pattern: bytes) -> re.Match[bytes]:
    seen = b""
    while not (match := re.search(pattern, seen, re.DOTALL)):
        if not select.select([terminal], [], [], PATIENCE_S)[0]:
            sys.exit(f"the shell stopped after {seen!r}")
        seen += os.read(terminal, 4096)
    return match


def start(shell: str, data: str, home: Path) -> tuple[int, int]:
    (home / "judge").write_text('#!/bin/sh\necho "<got>$*</got>"\n')
    (home / "judge").chmod(0o755)
    # Or fish would start reading all the machine's manual pages.
    (home / ".local/share/fish/generated_completions").mkdir(parents=True)
    environment = {"HOME": str(home), "PATH": f"{home}:/usr/bin:/bin", "TERM": "vt100",
                   "LANG": "C.UTF-8", "XDG_DATA_DIRS": data}
    arguments, setup = SHELLS[shell]
    child, terminal = pty.fork()
    if child == 0:
        os.execvpe(shell, [shell, *arguments], environment)
    os.write(terminal, f"{setup}\n".encode())
    expect(terminal, b"ready> ")
    return child, terminal


def main(shell: str, data: str) -> None:
    with tempfile.TemporaryDirectory() as home:
        child, terminal = start(shell, data, Path(home))
        for line in sys.stdin:
            os.write(terminal, ("judge " + line.replace("^", "\t")).encode())
            print(expect(terminal, b"<got>(.*)</got>.*ready> ")[1].decode())
        os.close(terminal)
        os.waitpid(child, 0)


main(*sys.argv[1:])
