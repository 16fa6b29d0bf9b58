#!/usr/bin/env python3
"""Prints the README's picture: the output of a command, with its colours, as SVG.

utils/screenshot.py floatclean check docs/examples > docs/finding.svg
"""

import html
import os
import re
import subprocess
import sys

# By the last digit of their escape codes.
COLOURS = ["#8b949e", "#ff7b72", "#7ee787", "#e3b341", "#79c0ff", "#d2a8ff", "#56d4dd", "#e6edf3"]
CHARACTER_WIDTH, LINE_HEIGHT, MARGIN = 7.9, 18, 14
ESCAPE = re.compile(r"\x1b\[([\d;]*)m")


def spans_of(line: str) -> str:
    spans, style = "", ""
    for index, part in enumerate(ESCAPE.split(line)):
        if index % 2 == 0:
            spans += f'<tspan style="{style}">{html.escape(part)}</tspan>' if part else ""
            continue
        for code in map(int, (part or "0").split(";")):
            if code == 0:
                style = ""
            elif code == 1:
                style += "font-weight:bold;"
            elif 30 <= code <= 37:
                style += f"fill:{COLOURS[code - 30]};"
    return spans


def main() -> None:
    output = subprocess.run(
        sys.argv[1:],
        env=os.environ | {"CLICOLOR_FORCE": "1", "NO_COLOR": ""},
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    ).stdout
    lines = ["$ " + " ".join(sys.argv[1:]), *output.splitlines()]
    width = round(CHARACTER_WIDTH * max(len(ESCAPE.sub("", line)) for line in lines)) + 2 * MARGIN
    height = LINE_HEIGHT * len(lines) + 2 * MARGIN
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"')
    print(f'  font-family="monospace" font-size="13" fill="{COLOURS[7]}">')
    print('<rect width="100%" height="100%" rx="8" fill="#0d1117"/>')
    for number, line in enumerate(lines, 1):
        top = MARGIN + LINE_HEIGHT * number - 5
        # Chromium drops the indentation unless each text has this attribute itself.
        print(f'<text xml:space="preserve" x="{MARGIN}" y="{top}">{spans_of(line)}</text>')
    print("</svg>")


if __name__ == "__main__":
    main()
