"""Checks that the flags which floatclean writes back mean to nvcc what the originals do.

Each line of the named file is a set of nvcc flags, quoted for a shell. nvcc's dry run shows what
it would give the preprocessor and the device compiler for the original and for the rewritten.
"""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

CODEGEN = ("-ftz", "-prec_", "-fmad", "-fast-math", "--relaxed", "--extended", "--device-c", "-g")


def meaning(command: str) -> list[str]:
    run = subprocess.run(
        f"{command} --dryrun", shell=True, capture_output=True, text=True, check=False
    )
    assert run.returncode == 0, run.stderr
    steps = run.stderr.splitlines()
    found = []
    words = iter(shlex.split(next(step for step in steps if "-D__CUDA_ARCH__" in step)))
    for word in words:
        for flag in ("-D", "-U", "-std=", "-I", "-isystem"):
            if word.startswith(flag):
                value = word.removeprefix(flag) or next(words)
                found.append(flag + (os.path.realpath(value) if flag[1] in "Ii" else value))
    device = shlex.split(next(step for step in steps if "cicc" in step))
    return sorted({*found, *(word for word in device if word.startswith(CODEGEN))})


Path("k.cu").touch()
for flags in Path(sys.argv[1]).read_text().splitlines():
    original = f"nvcc -arch=sm_86 {flags} -c k.cu"
    database = [{"directory": os.getcwd(), "file": "k.cu", "command": original}]
    Path("compile_commands.json").write_text(json.dumps(database))
    [entry] = json.loads(subprocess.check_output(["floatclean", "compile-commands", "--for=nvcc"]))
    expected, actual = meaning(original), meaning(shlex.join(entry["arguments"]))
    assert expected == actual, (flags, set(expected) ^ set(actual))
    print("same:", flags)
