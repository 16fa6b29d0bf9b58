"""Fails unless the JSON or YAML on stdin has the fields that LIST names. It may have more.

Usage: fields.py LIST [--yaml]

A line of LIST holds a path, a type, and any values that must each occur there:

    findings[].severity string "warning" "note"

`[]` stands for each item of an array, and `*` for each value of an object. A field must be in every
object at its place, or in at least one if its path ends in `?`.
"""

import json
import re
import sys
from pathlib import Path

TYPES = {
    "array": [list],
    "boolean": [bool],
    "integer": [int],
    "number": [int, float],
    "object": [dict],
    "string": [str],
}


def children(parent, step):
    if step == "[]":
        return parent if isinstance(parent, list) else []
    if not isinstance(parent, dict):
        return []
    return [value for key, value in parent.items() if step in ("*", key)]


def problems(document, path, kind, *wanted):
    values = [document]
    for step in re.findall(r"\[\]|[^.\[?]+", path):
        groups = [children(parent, step) for parent in values]
        values = [value for group in groups for value in group]
    if not values:
        yield "is missing"
    elif not all(groups) and not path.endswith(("?", "[]", "*")):
        yield "is missing from some objects"
    for value in values:
        if type(value) not in TYPES[kind]:
            yield f"holds {value!r}, which is no {kind}"
    for text in wanted:
        if json.loads(text) not in values:
            yield f"is never {text}"


def main(listing, *options):
    if "--yaml" in options:
        import yaml

        document = yaml.safe_load(sys.stdin)
    else:
        document = json.load(sys.stdin)
    lines = [line.split() for line in Path(listing).read_text().splitlines()]
    broken = [f"{words[0]} {problem}" for words in lines for problem in problems(document, *words)]
    sys.exit("\n".join(broken) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
