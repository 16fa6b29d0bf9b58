"""Prints the lines that have FP64 in nvcc's machine code, and fails unless `check` agrees.

Usage: lines_with_fp64.py FILE SCRATCH_FOLDER [NVCC_FLAG ...]

Each kernel of FILE is one line, and is named after it, as in `line12`.
"""

import shutil
import sys
from pathlib import Path

from compare_with_machine_code import check, lines_with_fp64


def main(test, scratch, *flags):
    flags = ["--expt-relaxed-constexpr", *flags]
    Path(scratch).mkdir(parents=True, exist_ok=True)
    source = Path(shutil.copy(test, scratch))
    actual = lines_with_fp64(source, flags)
    reported = {finding["line"] for finding in check(source, flags) if finding["fp64"] == "emitted"}
    assert actual == reported, f"missed: {actual - reported}, false alarms: {reported - actual}"
    for line in sorted(actual):
        print("line", line)


if __name__ == "__main__":
    main(*sys.argv[1:])
