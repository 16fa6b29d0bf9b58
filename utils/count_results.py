"""Sums up the JSON that `lit --output` writes in one line."""

import json
import sys
from collections import Counter
from pathlib import Path

OUTCOMES = {
    "PASS": "passed",
    "FLAKYPASS": "passed",
    "XFAIL": "passed",
    "EXCLUDED": "skipped",
    "SKIPPED": "skipped",
    "UNSUPPORTED": "skipped",
}

tests = json.loads(Path(sys.argv[1]).read_text())["tests"]
counts = Counter(OUTCOMES.get(test["code"], "failed") for test in tests)
print(f"{counts['passed']} passed, {counts['failed']} failed, {counts['skipped']} skipped")
