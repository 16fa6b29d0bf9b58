"""Prints one line for each finding of the JSON on stdin; with `files`, each file."""

import json
import sys

report = json.load(sys.stdin)
if sys.argv[1:] == ["files"]:
    for entry in report["files"]:
        print(entry["file"], entry["status"])
for finding in report["findings"]:
    print(f"{finding['file']}:{finding['line']}", finding["severity"], finding["check"])
