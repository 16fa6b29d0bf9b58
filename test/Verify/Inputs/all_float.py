"""Usage: all_float.py TABLE_OF_ROUTINES SCRATCH_FOLDER"""

import json
import re
import subprocess
import sys
from pathlib import Path

TIME = "microseconds_per_million_threads"

names = re.findall(r'\{"(\w+)", \d+, \d+', Path(sys.argv[1]).read_text())
assert len(names) > 30
source = Path(sys.argv[2], "routines.cu")
source.parent.mkdir(parents=True, exist_ok=True)
with source.open("w") as out:
    for name in names:
        arguments = "x, x + 2" if name in ("pow", "atan2", "hypot") else "x"
        for real, suffix in ("double", ""), ("float", "f"):
            loop = f"for (int i = 0; i < n; ++i)\n x = {name}{suffix}({arguments}) + 1;"
            print(f'extern "C" __global__ void {name}_{real}({real} *p, int n) {{', file=out)
            print(f"{real} x = p[threadIdx.x]; {loop}\n p[threadIdx.x] = x; }}", file=out)

report = subprocess.check_output(["floatclean", "report", "--arch=sm_90", "--format=json", source])
kernels = {kernel["name"]: kernel for kernel in json.loads(report)["kernels"]}
errors = {}
for name in names:
    wide, narrow = kernels[name + "_double"], kernels[name + "_float"]
    errors[name] = wide["estimated_gain"]["all_float"] / (wide[TIME] / narrow[TIME])
far = {name: error for name, error in errors.items() if not 1 / 1.3 < error < 1.3}
print(far)
assert len(far) <= len(names) / 10
