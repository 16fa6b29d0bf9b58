#!/usr/bin/env python3
"""Stands in for nvcc, and builds a program whose kernels run on the CPU.

Usage: cpu_nvcc.py [-c] [FLAG ...] FILE ... [-o OUTPUT]

Flags that choose a GPU are dropped, and the others go to c++. In a launch, write a null pointer
as nullptr: the arguments' types are deduced.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

HEADER = Path(__file__).resolve().with_name("cuda_on_cpu.h")
GPU_FLAG = re.compile(r"--?(arch|gencode|rdc|lineinfo|use_fast_math|expt-|extended-lambda)")
LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
# Literals and `operator<<<T>` match first, so that they are not taken for launches.
LAUNCH = re.compile(
    rf"{LITERAL}|\boperator\s*<<|"
    r"(?P<kernel>(?<![\w:])[\w:]+\s*(?:<(?:[^<>;()]|<[^<>;]*>|\([^();]*\))*>\s*)?)"
    r"<<<(?P<shape>[^;]*?)>>>\s*\((?P<empty>\s*\))?"
)
# What the preprocessor makes of `extern __shared__ T name[];`.
SHARED = re.compile(r"\bextern\s+static\s+([^;]*?)(\w+)\s*\[\s*\]\s*;")


def launch(match):
    if not match["kernel"]:
        return match[0]
    call = f"[&](auto... args_) {{ {match['kernel']}(args_...); }}"
    return f"cuda_on_cpu::Launch({match['shape']}).run({call}{match['empty'] or ', '}"


def cxx(*args):
    if status := subprocess.run(["c++", *args], check=False).returncode:
        sys.exit(status)


def translate(source, flags, result):
    result.parent.mkdir()
    cxx(*flags, "-E", "-include", HEADER, "-x", "c++", source, "-o", result)
    text = LAUNCH.sub(launch, result.read_text("latin-1"))
    text = SHARED.sub(r"auto *\2 = (\1 *)cuda_on_cpu::Block::get().shared;", text)
    result.write_text(text, "latin-1")
    return result


def main(scratch):
    for name in ["cuda.h", "cuda_runtime.h", "cuda_runtime_api.h", "device_launch_parameters.h"]:
        (scratch / name).write_text(f'#include "{HEADER}"\n')
    flags, inputs, output = ["-isystem", scratch], [], []
    args = iter(sys.argv[1:])
    for arg in args:
        if arg in ("-arch", "-gencode"):
            next(args)
        elif arg == "-Xcompiler":
            flags += next(args).split(",")
        elif arg in ("-D", "-I", "-L", "-U", "-include", "-isystem"):
            flags += [arg, next(args)]
        elif arg == "-o":
            output += [arg, next(args)]
        elif arg == "-c":
            output.append(arg)
        elif arg.startswith("-l") and not GPU_FLAG.match(arg) or not arg.startswith("-"):
            inputs.append(arg)
        elif not GPU_FLAG.match(arg):
            flags.append(arg)
    for i, source in enumerate(inputs):
        if source.endswith(".cu"):
            inputs[i] = translate(source, flags, scratch / str(i) / f"{Path(source).stem}.ii")
    cxx(*flags, *inputs, *output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
