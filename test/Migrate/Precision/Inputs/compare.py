"""Compares the machine code of a project before and after `floatclean migrate`.

usage: compare.py ORIGINAL MIGRATED REPORT.json [--bits 32,48] [--files A.cu,B.cu] [-- NVCC_FLAGS]

REPORT.json is what `migrate --write --format=json` printed in MIGRATED. Fails unless, for each
file, the build at the original precision has the original's instructions, and each FP64
instruction of the narrower builds comes from a line on the review list or from a library call.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

FP64 = re.compile(r"\b(D(ADD|MUL|FMA|SETP|MNMX)\b|\S+\.(F64|RCP64H|RSQ64H))")
INSTRUCTION = re.compile(r"\s*/\*[0-9a-f]{4,}\*/\s*(.*?)\s*;")
PLACE = re.compile(r'"([^"]+)", line (\d+)')
# Their float versions, and printf, hold FP64 that no source change removes.
LIBRARY = re.compile(r"\b(sin|cos|tan|\w*sincos|[jy][01n])f?\s*\(|printf")


def disassemble(folder, file, flags):
    """Returns each function as a list of (instruction, places that it was inlined through)."""
    with tempfile.NamedTemporaryFile(suffix=".cubin") as cubin:
        command = ["nvcc", "-cubin", "-lineinfo", "-w", "-DNDEBUG", "-o", cubin.name, file]
        subprocess.run(command + flags, cwd=folder, check=True)
        listing = subprocess.check_output(["nvdisasm", "-c", "-gi", cubin.name], text=True)
    functions, places, fresh = [], [], True
    for line in listing.splitlines():
        if line.startswith(".text."):
            functions.append([])
        elif "//## File" in line:
            found = [(Path(name), int(number)) for name, number in PLACE.findall(line)]
            places, fresh = (found if fresh else places + found), False
        elif re.match(r"\$.*:$", line):
            # A subroutine, such as division, is reached from FP64 at its call.
            places = []
        elif match := INSTRUCTION.match(line):
            functions[-1].append((re.sub(r"`\(.*\)|\(_Z.*", "", match[1]), places))
            fresh = True
    return functions


def instructions(functions):
    return sorted([text for text, _ in function] for function in functions)


def is_explained(places, folder, reviewed):
    own = [(file, line) for file, line in places if file.is_relative_to(folder)]
    return not places or any(
        (file, line) in reviewed
        or LIBRARY.search(file.read_text(errors="replace").split("\n")[line - 1])
        for file, line in own
    )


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
    folder = options.migrated.resolve()
    review = json.loads(options.report.read_text())["review"]
    reviewed = {(folder / item["file"], item["line"]) for item in review}
    found = [str(path.relative_to(folder)) for path in sorted(folder.rglob("*.cu"))]

    failed = False
    for file in options.files.split(",") if options.files else found:
        if options.same != "none":
            before = instructions(disassemble(options.original, file, flags))
            setting = f"-DFLOAT_PRECISION={options.same}"
            same = before == instructions(disassemble(folder, file, [*flags, setting]))
            failed |= not same
            verdict = "the same" if same else "DIFFERENT"
            print(f"{file} at {options.same}: {verdict}, {sum(map(len, before))} instructions")
        for bits in filter(None, options.bits.split(",")):
            functions = disassemble(folder, file, [*flags, f"-DFLOAT_PRECISION={bits}"])
            wide = [places for code in functions for text, places in code if FP64.search(text)]
            stray = [places for places in wide if not is_explained(places, folder, reviewed)]
            failed |= bool(stray)
            print(f"{file} at {bits}: {len(wide)} FP64, {len(stray)} unexplained")
            for name, line in sorted({places[-1] for places in stray}):
                print(f"  {name}:{line}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
