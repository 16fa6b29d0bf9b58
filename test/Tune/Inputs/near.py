"""near.py TOLERANCE FILE FILE: the last words of their lines are numbers that agree."""

import sys
from pathlib import Path

wanted, got = (Path(name).read_text().splitlines() for name in sys.argv[2:])
assert wanted and len(wanted) == len(got), (wanted, got)
for left, right in zip(wanted, got):
    error = abs(float(right.split()[-1]) / float(left.split()[-1]) - 1)
    assert error <= float(sys.argv[1]), f"{right} should be {left}"
