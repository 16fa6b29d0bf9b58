"""Prints how many loads and stores of each width nvcc makes in each kernel.

Usage: access_widths.py FILE.cu [NVCC_FLAG ...]

`sum4: LDG 4x4 STG 1x4.` means four global loads and one global store, all of 4 bytes.
LDS and STS are shared memory; LDL and STL are local memory.
"""

import re
import subprocess
import sys
import tempfile
from collections import Counter

ACCESS = re.compile(r"\*/\s+(?:@\S+\s+)?((?:LD|ST)[GSL]?)((?:\.\w+)*)\s")


def main(source: str, *flags: str) -> None:
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        command = ["nvcc", "-arch=sm_86", "-cubin", "-Werror", "all-warnings", *flags]
        subprocess.run([*command, "-o", cubin.name, source], check=True)
        listing = subprocess.check_output(["nvdisasm", "-c", cubin.name], text=True)
    for kernel in sorted(re.split(r"^\.text\.", listing, flags=re.MULTILINE)[1:]):
        counts: Counter[tuple[str, int]] = Counter()
        for opcode, modifiers in ACCESS.findall(kernel):
            bits = re.search(r"\.[US]?(8|16|64|128)\b", modifiers)
            counts[opcode, int(bits[1]) // 8 if bits else 4] += 1
        accesses = (f"{op} {count}x{size}" for (op, size), count in sorted(counts.items()))
        print(f"{kernel.partition(':')[0]}: {' '.join(accesses)}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
