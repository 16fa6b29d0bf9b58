"""Usage: hip_overloads.py MATH_TABLE SCRATCH_FOLDER ROCM"""

import json
import re
import subprocess
import sys
from pathlib import Path

import amd_code

ARGUMENTS = {"r": "p[{}]", "-": "n", "p": "p + {}"}
ROW = re.compile(r'^ +\{"(\w+)", "\w+f", "([rp-]+)"', re.MULTILINE)


def statement(name, kinds):
    arguments = ", ".join(ARGUMENTS[kind].format(i) for i, kind in enumerate(kinds))
    return f"{'' if kinds == 'rpp' else 'p[0] = '}{name}({arguments});"


def main(table, scratch, rocm):
    calls = ROW.findall(Path(table).read_text())
    lines = ["#include <hip/hip_runtime.h>"]
    for name, kinds in calls:
        body = statement(name, kinds)
        lines.append(f'extern "C" __global__ void k_{name}(float *p, int n) {{ {body} }}')
    source = Path(scratch, "calls.hip")
    source.parent.mkdir(parents=True, exist_ok=True)
    source.write_text("\n".join(lines) + "\n")
    for number in amd_code.lines_with_errors(source, rocm, []):
        lines[number - 1] = ""
    source.write_text("\n".join(lines) + "\n")

    functions = amd_code.opcodes_by_function(source, rocm, [])
    in_double = {name for name, _ in calls if amd_code.has_fp64(functions.get("k_" + name, []))}
    assert len(functions) > 60 and {"rsqrt", "exp10", "jn"} <= in_double, in_double
    for path in (rocm, "none"):
        command = [
            "floatclean",
            "check",
            "--strict",
            "--format=json",
            f"--rocm-path={path}",
            source,
        ]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        assert run.returncode == 1, run.stderr
        findings = [f for f in json.loads(run.stdout)["findings"] if f.get("fp64") == "emitted"]
        reported = {calls[finding["line"] - 2][0] for finding in findings}
        assert reported == in_double, (path, reported ^ in_double)


if __name__ == "__main__":
    main(*sys.argv[1:])
