"""Runs the precision checks on a test file and holds them to its comments.

Usage: check_precision.py FILE SCRATCH_FOLDER [--needs-toolkit] [FLAG ...]

`CHECK:` lines match the findings, one line each, which end with the fix's hazard; any other finding
fails the test. `FIXED:` lines match the file after all fixes. The built-in declarations must give the
same findings, no fix may be dropped, the fixes must settle in one run, and the real compiler, where
it is installed, must accept the result.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import amd_code

ROCM = os.environ.get("ROCM_PATH")
BUILT_IN = ["--cuda-path=none", "--rocm-path=none"]


def check(source, flags, *options):
    command = ["floatclean", "check", "--strict", "--checks=-*,fp64-*,precision-*", "--format=json"]
    run = subprocess.run(
        [*command, source.name, *options, "--", *flags],
        cwd=source.parent,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode in (0, 1) and "not fixed" not in run.stderr, run.stderr
    return json.loads(run.stdout)["findings"]


def describe(finding):
    safety = (finding.get("fix") or {}).get("safety", "no-fix")
    verdicts = " ".join(filter(None, [finding["check"], finding.get("fp64"), safety]))
    related = "".join(f" +{place['line']}" for place in finding.get("related", []))
    # A warning without a fix must say why.
    reason = finding["fix"].get("hazard", "") if "fix" in finding else finding["no_fix"]
    return f"line {finding['line']}: {verdicts}{related}: {finding['message']}: {reason}\n"


def file_check(test, text, *options):
    subprocess.run(["FileCheck", str(test), *options], input=text, text=True, check=True)


def main(test, scratch, *flags):
    test, source = Path(test), Path(scratch, "case" + Path(test).suffix)
    needs_toolkit = "--needs-toolkit" in flags
    flags = [flag for flag in flags if flag != "--needs-toolkit"]
    source.parent.mkdir(parents=True, exist_ok=True)
    original = re.sub(r"// (CHECK|FIXED|RUN).*", "", test.read_text())
    source.write_text(original)

    findings = check(source, flags)
    listing = "".join(map(describe, findings))
    if "// CHECK" in test.read_text():
        file_check(test, listing, "--implicit-check-not={{^line }}")
    else:
        assert not findings, listing
    if not needs_toolkit:
        assert "".join(map(describe, check(source, flags, *BUILT_IN))) == listing

    check(source, flags, "--fix", "--unsafe-fixes")
    fixed = source.read_text()
    if "// FIXED" in test.read_text():
        file_check(test, fixed, "--check-prefix=FIXED")
    else:
        assert fixed == original
    check(source, flags, "--fix", "--unsafe-fixes")
    assert source.read_text() == fixed, "a second run changed the file"
    if source.suffix != ".cu":
        assert not ROCM or not amd_code.lines_with_errors(source, ROCM, flags), fixed
    elif shutil.which("nvcc") and fixed != original:
        compile_command = ["nvcc", "-w", "-ptx", *flags, source.name]
        subprocess.run(compile_command, cwd=source.parent, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
