"""However a source is saved, it gives the same findings and the same fixes."""

import json
import os
import subprocess
from pathlib import Path

SOURCE = """\
__device__ float first(float x) { return x * 0.1; } // COMMENT
__global__ void k(float *p) {
  /* COMMENT */ p[0] = p[1] * 0.3;
  p[2] = p[3] * 0.7 + // COMMENT
         p[4] * 0.9;
  p[5] = p[6] * 0.1; // NOLINT
  p[7] = p[8] * 1.1; }
"""
FIXED = SOURCE.replace("0.1; }", "0.1f; }")
for literal in "0.3", "0.7", "0.9", "1.1":
    FIXED = FIXED.replace(literal, literal + "f")

VARIANTS = {
    "plain.cu": str.encode,
    "crlf.cu": lambda text: text.replace("\n", "\r\n").encode(),
    "mixed.cu": lambda text: text.replace("\n", "\r\n", 2).encode(),
    "cr.cu": lambda text: text.replace("\n", "\r").encode(),
    "bom.cu": lambda text: text.encode("utf-8-sig"),
    "utf8.cu": lambda text: text.replace("COMMENT", "größe 精度").encode(),
    "latin1.cu": lambda text: text.replace("COMMENT", "größe µ").encode("latin-1"),
    "gbk.cu": lambda text: text.replace("COMMENT", "单精度").encode("gbk"),
    "tabs.cu": lambda text: text.replace("  ", "\t").encode(),
    "unended.cu": lambda text: text.rstrip().encode(),
    "with space/é 100%.cu": str.encode,
    'quote"back\\slash\ttab.cu': str.encode,
    os.fsdecode(b"latin1-\xe9.cu"): str.encode,
}


def check(*options, status):
    run = subprocess.run(
        ["floatclean", "check", "--cuda-path=none", *options], capture_output=True, check=False
    )
    assert run.returncode == status, run
    return run


def save(text):
    for name, encode in VARIANTS.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_bytes(encode(text))


def assert_fixed():
    for name, encode in VARIANTS.items():
        assert Path(name).read_bytes() == encode(FIXED), name


subprocess.run(["git", "init", "-q"], check=True)
save(SOURCE)
report = json.loads(check("--format=json", status=1).stdout.decode())
for name in VARIANTS:
    shown = os.fsencode(name).decode(errors="replace")
    lines = [(f["line"], f["end_line"]) for f in report["findings"] if f["file"] == shown]
    assert lines == [(1, 1), (3, 3), (4, 5), (7, 7)], (name, lines)
for output in "text", "sarif", "github", "gitlab":
    check(f"--format={output}", status=1).stdout.decode()

patch = check("--diff", status=1).stdout
for program in ["git", "apply"], ["patch", "-p1", "--binary"]:
    subprocess.run(program, input=patch, check=True)
    assert_fixed()
    save(SOURCE)
check("--fix", status=0)
assert_fixed()

for encoding in "utf-16", "utf-16-le":
    Path("wide.cu").write_bytes(SOURCE.encode(encoding))
    assert b"UTF-16" in check("--fix", "wide.cu", status=2).stderr
    assert Path("wide.cu").read_bytes() == SOURCE.encode(encoding)
