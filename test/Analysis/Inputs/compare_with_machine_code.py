"""Compares `floatclean check` with a real compiler's machine code on generated kernels.

Usage: compare_with_machine_code.py SCRATCH_FOLDER SEED COUNT [--hip=ROCM | --opencl=ROCM] [FLAG ...]

Each kernel is one line that takes floats and integers and stores no double, so any FP64 in it is
an accident. The functions whose float versions hold FP64 are left out.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import amd_code

LEAST_RECALL = 0.98
LEAST_PRECISION = {".cu": 0.95, ".hip": 0.98, ".cl": 0.98}

PRELUDE = ["#include <cmath>", "#define GAIN 1.7", "constexpr double kHalf = 0.5;"]
PARAMETERS = "float *o, int *k, float x, float y, float z, int n, unsigned u, bool b"
DATA = ["x", "y", "z", "x", "y", "o[1]", "n", "u"]
CONSTANTS = ["0.5", "1.0", "2.0", "3.0", "0.25", "0.1", "1e-3", "255.0", "M_PI", "GAIN", "kHalf"]
CONSTANTS += ["0.5f", "0.3f", "2", "3"]
UNARY = ["-({})", "sqrt({})", "exp({})", "log({})", "fabs({})", "floor({})", "tanh({})"]
UNARY += ["sqrtf({})", "expf({})", "float({})"]
BINARY = ["({} + {})", "({} - {})", "({} * {})", "({} / {})"] * 4
BINARY += ["pow({}, {})", "fmax({}, {})", "fminf({}, {})", "(b ? {} : {})"]
STATEMENTS = ["o[0] = {0};"] * 5 + ["o[0] += {0};", "o[0] *= {0};", "k[0] = {0};"]
STATEMENTS += ["k[0] = {0} < {1};", "o[0] = {0} > {1} ? x : y;", "auto t = {0}; o[0] = t * y;"]
STATEMENTS += ["double t = {0}; o[0] = t + {1};"]
# OpenCL C has no `auto`, no bool parameter, no functional cast and no `sqrtf`.
OPENCL_SPELLINGS = {
    "#include <cmath>": "",
    "constexpr": "constant",
    'extern "C" __global__': "kernel",
    "float *o, int *k": "global float *o, global int *k",
    "bool b": "int b",
    "float(": "(float)(",
    "auto t =": "float t =",
    "sqrtf": "native_sqrt",
    "expf": "native_exp",
    "fminf": "fmin",
}
FP64 = re.compile(r"\bD(ADD|MUL|FMA|SETP|MNMX)\b|\.F64|64H")


def expression(rng, depth):
    """An expression that depends on run-time data."""
    if depth == 0:
        return rng.choice(DATA)
    inner = expression(rng, depth - 1)
    if rng.random() < 0.2:
        return rng.choice(UNARY).format(inner)
    operands = [inner, operand(rng, depth - 1)]
    rng.shuffle(operands)
    return rng.choice(BINARY).format(*operands)


def operand(rng, depth):
    return rng.choice(CONSTANTS) if rng.random() < 0.65 else expression(rng, rng.randint(0, depth))


def generate(rng, count):
    lines = list(PRELUDE)
    for _ in range(count):
        body = rng.choice(STATEMENTS).format(
            expression(rng, rng.choice([1, 1, 2, 2, 3])), operand(rng, 1)
        )
        lines.append(f'extern "C" __global__ void line{len(lines) + 1}({PARAMETERS}) {{ {body} }}')
    return lines


def in_opencl(line):
    for old, new in OPENCL_SPELLINGS.items():
        line = line.replace(old, new)
    return line


def write_source(source, rng, count, rocm, flags):
    lines = generate(rng, count)
    if source.suffix == ".hip":
        lines[0] = "#include <hip/hip_runtime.h>"
    if source.suffix == ".cl":
        lines = [in_opencl(line) for line in lines]
    source.write_text("\n".join(lines) + "\n")
    # Many mixed calls, such as `sqrt(n)`, are ambiguous in OpenCL.
    for number in amd_code.lines_with_errors(source, rocm, flags) if rocm else ():
        lines[number - 1] = ""
    source.write_text("\n".join(lines) + "\n")
    return lines


def lines_with_fp64(source, flags, rocm=None):
    if rocm:
        functions = amd_code.opcodes_by_function(source, rocm, flags).items()
        return {
            int(name[4:])
            for name, opcodes in functions
            if name.startswith("line") and amd_code.has_fp64(opcodes)
        }
    cubin = source.with_suffix(".cubin")
    subprocess.run(["nvcc", "-w", "-cubin", *flags, source, "-o", cubin], check=True)
    listing = subprocess.check_output(["nvdisasm", "-c", cubin], text=True)
    pieces = re.split(r"^\.text\.line(\d+):", listing, flags=re.MULTILINE)
    return {int(line) for line, code in zip(pieces[1::2], pieces[2::2]) if FP64.search(code)}


def check(source, flags, *options):
    command = ["floatclean", "check", "--strict", "--format=json", source, *options, "--", *flags]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode in (0, 1), run.stderr
    assert "not fixed" not in run.stderr, run.stderr
    return [finding for finding in json.loads(run.stdout)["findings"] if "fp64" in finding]


def main(scratch, seed, count, *flags):
    language, _, rocm = flags[0].partition("=")
    suffix = {"--hip": ".hip", "--opencl": ".cl"}.get(language, ".cu")
    if suffix == ".cu":
        flags, rocm = ["--expt-relaxed-constexpr", *flags], None
    else:
        flags = flags[1:]
    source = Path(scratch, "generated" + suffix)
    source.parent.mkdir(parents=True, exist_ok=True)
    lines = write_source(source, random.Random(int(seed)), int(count), rocm, flags)

    actual = lines_with_fp64(source, flags, rocm)
    findings = check(source, flags)
    reported = {finding["line"] for finding in findings if finding["fp64"] == "emitted"}
    for line in sorted(actual ^ reported):
        print("missed:" if line in actual else "false alarm:", lines[line - 1].partition("{")[2])
    recall, precision = (len(actual & reported) / len(whole) for whole in (actual, reported))
    print(f"{len(actual)} lines with FP64, recall {recall:.1%}, precision {precision:.1%}")
    assert recall >= LEAST_RECALL and precision >= LEAST_PRECISION[suffix]

    remaining = {finding["line"] for finding in check(source, flags, "--fix")}
    fixed = {finding["line"] for finding in findings} - remaining
    assert len(fixed) > len(actual) / 2
    still = fixed & lines_with_fp64(source, flags, rocm)
    assert not still, [source.read_text().splitlines()[line - 1] for line in still]
    check(source, flags, "--fix", "--unsafe-fixes")
    left = lines_with_fp64(source, flags, rocm)
    print(f"{len(fixed)} lines fixed safely; {len(left)} keep FP64 after the unsafe fixes too")
    assert len(left) <= (1 - LEAST_RECALL) * len(actual)


if __name__ == "__main__":
    main(*sys.argv[1:])
