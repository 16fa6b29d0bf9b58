"""Prints the `sass` rows of verify's JSON one to a line, in the order of the source."""

import json
import os
import sys

for row in sorted(json.load(sys.stdin)["sass"], key=lambda r: (r["arch"], r["file"], r["line"])):
    place = f"{os.path.basename(row['file'])}:{row['line']}"
    notes = [row[key] for key in ("kernel", "check", "detail") if row.get(key)]
    print(row["arch"], place, row["verdict"], row["instructions"], " | ".join(notes))
