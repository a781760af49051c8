"""A folder in which a scene is played again and again, each time from the same start."""
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Sequence

from oracle import Ending
from scenes import Injection, Scene

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("BUILD", HERE / "../../build")).resolve()
TOOLS = BUILD / "tests/faults"
NO_INJECTION = Injection("none", "pipe", "0")
LITTER = re.compile(r"^tmp/[^/]+/?$|/draft-\w+/$|/\.judge-")
RECORD = re.compile(r"^cache/.*/([0-9a-f]+)-\d+/record$")  # of a compiled program
Files = dict[str, bytes]


def read_files(folder: str, prefix: str = "") -> Files:
    """With an empty entry for each folder. Plain strings: pathlib takes longer than the judge."""
    files = {}
    for entry in os.scandir(folder):
        if entry.is_dir():
            files[f"{prefix}{entry.name}/"] = b""
            files.update(read_files(entry.path, f"{prefix}{entry.name}/"))
        elif entry.is_file():
            with open(entry.path, "rb", buffering=0) as file:
                files[prefix + entry.name] = file.read()
    return files


class Box:
    """top/disk holds work/, tmp/ and cache/."""

    def __init__(self, top: Path, scene: Scene):
        self.top, self.scene, self.disk = top, scene, top / "disk"
        self.work = self.disk / "work"
        self.environment = {
            "PATH": f"{BUILD}:/usr/bin:/bin", "BUILD": str(BUILD), "HOME": str(top),
            "TMPDIR": f"{self.disk}/tmp", "XDG_CACHE_HOME": f"{self.disk}/cache", "COLUMNS": "200",
        }
        self.command = [str(BUILD / "judge"), *shlex.split(scene.command)]
        unused = [name for name in ("class", "contest", "keys", "outputs")
                  if name not in scene.command + scene.before]
        shutil.copytree(HERE / "../data/injection", self.work,
                        ignore=shutil.ignore_patterns(*unused))
        for name in "tmp", "cache":
            (self.disk / name).mkdir()
        subprocess.run(["sh", "-ec", scene.before], cwd=self.work, env=self.environment,
                       stdout=subprocess.DEVNULL, check=True)
        self.start = self.now = read_files(str(self.disk))
        self.records: Files = {}
        self.right = self.run()
        if not scene.cold:
            self.start.update((name, data) for name, data in self.now.items()
                              if name.startswith("cache/"))
        self.reset()

    def reset(self) -> None:
        for name in sorted(self.now.keys() - self.start.keys(), reverse=True):
            (os.rmdir if name.endswith("/") else os.remove)(f"{self.disk}/{name}")
        for name, data in self.start.items():
            if self.now.get(name) != data:
                (self.disk / name).unlink(missing_ok=True)
                (self.disk / name).write_bytes(data)
        self.now = self.start

    def mend(self) -> None:
        """Puts back what a fault has taken away."""
        for name in self.start.keys() - self.now.keys():
            if name.startswith("work/"):
                (self.disk / name).unlink(missing_ok=True)
                (self.disk / name).write_bytes(self.start[name])

    def run(self, injection: Injection = NO_INJECTION, options: Sequence[str] = (),
            around: Sequence[str] = (), stdout: int = subprocess.PIPE) -> Ending:
        """`options` are the injector's, and `around` is a command that runs it."""
        log = f"{self.top}/log"
        inject = [f"{TOOLS}/inject", "-l", log, "-a", f"{TOOLS}/allocator.so",
                  "-c", injection.calls, "-w", injection.whose, "-o", injection.file,
                  "-f", injection.fault, *options, "--"]
        with open(os.path.join(self.work, self.scene.stdin), "rb") as stdin:
            done = subprocess.run([*around, *inject, *self.command], cwd=self.work, stdin=stdin,
                                  stdout=stdout, stderr=subprocess.PIPE, env=self.environment,
                                  text=True, errors="replace")
        if done.returncode:
            raise RuntimeError(f"the injector failed in {self.scene.name}: {done.stderr}")
        ending = Ending(None, done.stdout or "", done.stderr, {})
        with open(log) as lines:
            for word, _, rest in (line.strip().partition(" ") for line in lines):
                if word in ("exit", "calls"):
                    setattr(ending, word, int(rest))
                elif word == "fired":
                    ending.fired = rest.replace(f"{self.disk}/", "")
                else:
                    ending.mishaps.append(f"{word} {rest}".strip())
        self.inspect(ending)
        return ending

    def inspect(self, ending: Ending) -> None:
        self.now = read_files(str(self.disk))
        for name, data in self.now.items():
            if data == self.start.get(name):
                continue
            if LITTER.search(name):
                ending.litter.append(name)
            elif key := RECORD.search(name):
                if self.records.setdefault(key[1], data) != data:
                    ending.mishaps.append(f"cached another {name}")
            elif name.startswith("work/") and not name.endswith(("/", "journal")):
                ending.made[name.removeprefix("work/")] = data.decode(errors="replace")

    def legacy(self) -> str:
        """What a run leaves to the next: the cache and the journal, without their measurements."""
        journal = re.sub(rb'(?<=":)[\d.]+', b"", self.now.get("work/out/journal", b""))
        cached = [(name, len(data)) for name, data in self.now.items() if name.startswith("cache/")]
        return repr((journal, sorted(cached)))
