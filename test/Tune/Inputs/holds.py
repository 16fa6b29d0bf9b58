#!/usr/bin/env python3
"""holds.py FILE EXPRESSION...: each must be true of the fields of tune's JSON.

`bits` gives the precision of each declaration, and `rung` the ladder by precision.
"""

import json
import sys
from pathlib import Path

fields = json.loads(Path(sys.argv[1]).read_text())
groups = fields["groups"]
fields["bits"] = {name: group["precision"] for group in groups for name in group["names"]}
fields["why"] = {name: group["reason"] for group in groups for name in group["names"]}
fields["rung"] = {rung["precision"]: rung for rung in fields["ladder"]}
for expression in sys.argv[2:]:
    if not eval(expression, dict(fields)):
        sys.exit(f"not so: {expression}\n{Path(sys.argv[1]).read_text()}")
