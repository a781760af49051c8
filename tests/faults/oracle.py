"""Whether a run that met a fault ended acceptably: in the right results, or as the judge's
failure. It is compared with the same run without a fault."""
import json
import re
from dataclasses import dataclass, field
from typing import Any, Iterator
from xml.etree import ElementTree

VERDICT = re.compile(r"\b(?:AC|WA|TLE|MLE|OLE|RE|CE|JE|SKIP)\b")


@dataclass
class Ending:
    exit: int | None
    stdout: str
    stderr: str
    made: dict[str, str]  # the files that it made or changed, but for journals
    litter: list[str] = field(default_factory=list)
    mishaps: list[str] = field(default_factory=list)  # such as a crash or a hang
    fired: str = ""
    calls: int = 0


def cases_of(report: dict[str, Any]) -> dict[tuple[str, ...], tuple[Any, ...]]:
    return {(result["problem"], result.get("student", result["solution"]), case["name"]):
            (case["verdict"], case.get("share"), case.get("points"))
            for result in report["results"] for case in result["cases"]}


def errors_of(report: dict[str, Any]) -> list[str]:
    return [each["message"] for each in report.get("findings", []) if each["severity"] == "error"]


def gist(name: str, text: str) -> Any:
    """What stays the same from run to run."""
    if name.endswith(".json"):
        report = json.loads(text)
        totals = [(result["solution"], result["verdict"], result["score"], result["as_expected"])
                  for result in report["results"]]
        return report["complete"], cases_of(report), totals, errors_of(report)
    if name.endswith((".in", ".ans", ".yaml", ".interaction")):
        return text
    return set(VERDICT.findall(text)), text.count("\n") if name.endswith(".csv") else 0


def is_whole(name: str, text: str) -> bool:
    try:
        if name.endswith(".json"):
            json.loads(text)
        if name.endswith(".xml"):
            ElementTree.fromstring(text)
    except (ValueError, ElementTree.ParseError):
        return False
    ending = "</html>\n" if name.endswith(".html") else "\n"
    return text.endswith(ending) or (name.endswith(".interaction") and not text)


def differences(right: Ending, ending: Ending, exact: bool) -> Iterator[str]:
    if ending.exit != right.exit:
        yield f"exit {ending.exit}, not {right.exit}"
    said, truth = ending.stdout, right.stdout
    if said != truth if exact else gist("", said) != gist("", truth):
        yield "other output"
    for name in sorted(right.made.keys() | ending.made.keys()):
        if name not in ending.made or name not in right.made:
            yield f"{name} is missing, or should be"
        elif is_whole(name, ending.made[name]):
            if gist(name, ending.made[name]) != gist(name, right.made[name]):
                yield f"other results in {name}"


def falsehoods(right: Ending, ending: Ending) -> Iterator[str]:
    """What a failed run does say must be true."""
    shown = set(VERDICT.findall(ending.stdout)) - set(VERDICT.findall(right.stdout))
    for verdict in shown - {"JE", "SKIP"}:
        yield f"a false {verdict}"
    for name, text in ending.made.items():
        if name.endswith(".json") and is_whole(name, text):
            report, truth = json.loads(text), cases_of(json.loads(right.made[name]))
            cases = cases_of(report)
            for key, case in cases.items():
                if case[0] not in ("JE", "SKIP") and case != truth.get(key):
                    yield f"{case} for {key}"
            if report["complete"] and truth.keys() - cases.keys():
                yield f"{name} lacks {sorted(truth.keys() - cases.keys())}"
        elif name.endswith(".yaml") and text != right.made.get(name):
            yield f"a wrong {name}"


def complaints(right: Ending, ending: Ending, exact: bool = False) -> list[str]:
    # gcc aborts on a full disk, and glibc's loader if a mapping fails. The judge must survive that.
    found = [each for each in ending.mishaps if not re.match("crashed (host|program)", each)]
    found += [f"left {name}" for name in ending.litter]
    found += [f"half of {name}" for name, text in ending.made.items() if not is_whole(name, text)]
    if ending.exit not in (2, 3):
        return found + list(differences(right, ending, exact))
    new_finding = ending.stdout.count("\n  error ") > right.stdout.count("\n  error ")
    changed_finding = "could not be validated" in ending.stdout
    if not ("error: " in ending.stderr or "JE" in ending.stdout or new_finding or changed_finding):
        found.append("failed without a word")
    return found + list(falsehoods(right, ending))
