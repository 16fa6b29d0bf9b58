"""Prints `FILE: FLAGS` for each unit that floatclean would read, the lone headers last.

Takes the arguments of `floatclean compile-commands`. The current folder is shown as a dot, and
`--expt-relaxed-constexpr --extended-lambda` as `<lenient>`.
"""

import json
import os
import re
import subprocess
import sys

command = ["floatclean", "compile-commands", "--for=nvcc", *sys.argv[1:]]
run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
for entry in json.loads(run.stdout or "[]"):
    flags = " ".join(entry["arguments"][3:-2]).replace(os.getcwd(), ".")
    flags = flags.replace("--expt-relaxed-constexpr --extended-lambda", "<lenient>")
    flags = re.sub(r'-Xcompiler -iquote\\"(.*?)\\"', r"-iquote \1", flags)
    print(f"{os.path.relpath(entry['file'])}: {flags}")
sys.exit(run.returncode)
