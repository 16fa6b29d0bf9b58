"""Runs the console blocks of one section of a page, in the current folder.

Usage: run_console.py PAGE HEADING_WORD

A line that starts with "$ " is a command. Each line below it must be among the command's output,
in order, with "..." standing for any text. A command must succeed unless "[exit N]" follows it.
A yaml block that starts with "# NAME" is saved under that name.
"""

import re
import subprocess
import sys
from pathlib import Path

page, word = sys.argv[1:]
(section,) = (
    part for part in Path(page).read_text().split("\n## ")[1:] if word in part.split("\n")[0]
)
commands = 0
for language, block in re.findall(r"^```(\w+)\n(.*?)^```", section, re.DOTALL | re.MULTILINE):
    if language == "yaml":
        file = Path(block.split("\n")[0].removeprefix("# "))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(block)
    if language != "console":
        continue
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, *shown = step.splitlines()
        status = int(shown.pop()[6:-1]) if shown and shown[-1].startswith("[exit ") else 0
        done = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        assert done.returncode == status, (command, done.returncode, done.stdout)
        lines = iter(done.stdout.splitlines())
        for wanted in filter(lambda line: line != "...", shown):
            pattern = ".*".join(map(re.escape, wanted.split("...")))
            assert any(re.fullmatch(pattern, line) for line in lines), f"{wanted}\n{done.stdout}"
        commands += 1
assert commands > 2
