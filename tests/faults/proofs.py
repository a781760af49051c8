"""Proof that the suite can fail: shell scripts play judges that misbehave."""
import shlex
from collections import Counter

from box import Box
from oracle import complaints

GIVE_UP = "echo 'judge: error: no luck' >&2; exit 3"
# What follows a real run, and what the oracle must then say.
MISDEEDS = [
    ("kill -SEGV $$", "crashed"),
    ("sleep 30", "hung"),
    ("sleep 30 >&- 2>&- & exit 1", "stray"),
    ("mkdir $TMPDIR/judge-1; exit 1", "left tmp/judge-1"),
    ("exit 0", "exit 0, not 1"),
    ("exit 3", "without a word"),
    ("rm out/r.json; exit 1", "out/r.json is missing"),
    ("sed -i s/WA/AC/ out/r.json; exit 1", "other results in out/r.json"),
    (f"sed -i s/WA/AC/ out/r.json; {GIVE_UP}", "('AC', None, None) for"),
    (f"sed -i '/\"name\": *\"1\"/d' out/r.json; {GIVE_UP}", "out/r.json lacks"),
    (f"truncate -s 200 out/r.json; {GIVE_UP}", "half of out/r.json"),
    (f"echo CE; {GIVE_UP}", "a false CE"),
]


def prove(box: Box) -> Counter[str]:
    tally: Counter[str] = Counter()
    real = shlex.join(box.command)
    for misdeed, complaint in MISDEEDS:
        box.command = ["/bin/sh", "-c", f"{real}; {misdeed}"]
        patience = ["-t", "2"] if "sleep" in misdeed else []
        found = complaints(box.right, box.run(options=patience))
        noticed = any(complaint in each for each in found)
        tally["misdeed refused" if noticed else "misdeed failed"] += 1
        if not noticed:
            print(f"FAIL the oracle let '{misdeed}' pass: {found}", flush=True)
        box.reset()
    return tally
