"""Checks the `// expect ARCH KERNEL: CONDITION` comments of a file against report's JSON.

A condition is Python over the kernel's fields. ARCH may be `*`.
"""

import json
import re
import sys
from pathlib import Path

kernels = json.load(sys.stdin)["kernels"]
conditions = re.findall(r"// expect (\S+) (\S+): (.*)", Path(sys.argv[1]).read_text())
assert conditions
failed = False
for arch, name, condition in conditions:
    chosen = [k for k in kernels if k["name"].startswith(name + "(") and arch in ("*", k["arch"])]
    assert chosen, f"no kernel {name} for {arch}"
    for kernel in chosen:
        if not eval(condition, {**kernel, "gain": kernel["estimated_gain"]}):
            print(f"{name} for {kernel['arch']}: not {condition}\n{json.dumps(kernel)}")
            failed = True
sys.exit(failed)
