"""Reads nvdisasm's listing of kernels.cu and prints each expression's length."""

import re
import sys
from collections import Counter

lengths: Counter[str] = Counter()
kernel = ""
for line in sys.stdin:
    if section := re.match(r"\.text\.kernel_(\w+):", line):
        kernel = section[1]
    elif re.match(r"\s+/\*[0-9a-f]+\*/\s+(?!NOP)\S", line):
        lengths[kernel] += 1

for name in sorted(lengths):
    print(name, lengths[name] - lengths["nothing"])
