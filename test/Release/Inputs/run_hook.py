"""Runs a hook's command, once it is known to take the files that hooks have always taken,
and those among the arguments.

Usage: run_hook.py HOOKS_YAML ID ARGUMENT...
"""

import os
import re
import shlex
import sys
from pathlib import Path

import yaml

manifest, name, *arguments = sys.argv[1:]
hook = {hook["id"]: hook for hook in yaml.safe_load(Path(manifest).read_text())}[name]
given = [Path(word).suffix[1:] for word in arguments if Path(word).is_file()]
for suffix in ["cu", "cuh", "h", "hh", "hpp", "hxx", "inl", "ipp", "tpp", *given]:
    if not re.search(hook["files"], f"src/k.{suffix}"):
        print(f"{name} passes over .{suffix} files", file=sys.stderr)
        sys.exit(3)
command = [*shlex.split(hook["entry"]), *arguments]
os.execvp(command[0], command)
