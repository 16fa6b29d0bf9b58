"""Runs the action's step `check` with the given inputs, and the defaults for the others.

Usage: run_action.py ACTION_YML INPUT=VALUE...
"""

import os
import re
import sys
from pathlib import Path

import yaml

action = yaml.safe_load(Path(sys.argv[1]).read_text())
inputs = {name: fields["default"] for name, fields in action["inputs"].items()}
inputs.update(word.split("=", 1) for word in sys.argv[2:])
step = next(step for step in action["runs"]["steps"] if step.get("id") == "check")
for name, value in step["env"].items():
    os.environ[name] = re.sub(r"\$\{\{ *inputs\.(\S+) *\}\}", lambda use: inputs[use[1]], value)
os.execvp("bash", ["bash", "-eo", "pipefail", "-c", step["run"]])
