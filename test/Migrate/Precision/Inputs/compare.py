"""Compares the machine code of a project before and after `floatclean migrate`.

usage: compare.py ORIGINAL MIGRATED REPORT.json [--bits 32,48] [--files A.cu,B.cu] [-- NVCC_FLAGS]

REPORT.json is what `migrate --write --format=json` printed in MIGRATED. Fails unless, for each
file, the build at the original precision has the original's instructions, and `floatclean verify`
finds no FP64 in the narrower builds but the library's and that of lines on the review list.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

INSTRUCTION = re.compile(r"\s*/\*[0-9a-f]{4,}\*/\s*(.*?)\s*;")
SYMBOL = re.compile(r"`\(.*\)|\(_Z.*|@(lo|hi)\(.*")


def instructions(folder, file, flags):
    """Those of each function, without the names of symbols."""
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        command = ["nvcc", "-cubin", "-w", "-DNDEBUG", "-o", cubin.name, file]
        subprocess.run(command + flags, cwd=folder, check=True)
        listing = subprocess.check_output(["nvdisasm", "-c", cubin.name], text=True)
    functions = []
    for line in listing.splitlines():
        if line.startswith(".text."):
            functions.append([])
        elif match := INSTRUCTION.match(line):
            functions[-1].append(SYMBOL.sub("", match[1]))
    return sorted(functions)


def count_fp64(folder, file, flags, reviewed):
    command = ["floatclean", "verify", "--strict", "--checks=fp64-*", "--format=json", file]
    result = subprocess.run(
        [*command, "--", *flags], cwd=folder, stdout=subprocess.PIPE, check=False
    )
    if result.returncode > 1:
        sys.exit(f"verify failed on {file}")
    counts = Counter()
    for row in json.loads(result.stdout)["sass"]:
        place = (row["file"], row["line"])
        kind = (
            "library" if row["verdict"] == "library" else "listed" if place in reviewed else "other"
        )
        counts[kind] += row["instructions"]
        if kind == "other" and row["instructions"]:
            print("  FP64 at {}:{}".format(*place))
    return counts


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("original", type=Path)
    parser.add_argument("migrated", type=Path)
    parser.add_argument("report", type=Path)
    parser.add_argument("--same", default="64", help="the original's precision, or 'none'")
    parser.add_argument("--bits", default="32")
    parser.add_argument("--files")
    words = [*sys.argv[1:], "--"]
    options = parser.parse_args(words[: words.index("--")])
    flags = ["-arch=sm_86", *words[words.index("--") + 1 : -1]]
    folder = options.migrated
    review = json.loads(options.report.read_text())["review"]
    reviewed = {(item["file"], item["line"]) for item in review}
    found = [str(path.relative_to(folder)) for path in sorted(folder.rglob("*.cu"))]

    failed = False
    for file in options.files.split(",") if options.files else found:
        if options.same != "none":
            before = instructions(options.original, file, flags)
            setting = f"-DFLOAT_PRECISION={options.same}"
            same = before == instructions(folder, file, [*flags, setting])
            failed |= not same
            verdict = "the same" if same else "DIFFERENT"
            print(f"{file} at {options.same}: {verdict}, {sum(map(len, before))} instructions")
        for bits in filter(None, options.bits.split(",")):
            counts = count_fp64(folder, file, [*flags, f"-DFLOAT_PRECISION={bits}"], reviewed)
            failed |= counts["other"] > 0
            print(
                f"{file} at {bits}: {counts.total()} FP64, {counts['library']} library, "
                f"{counts['listed']} listed"
            )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
