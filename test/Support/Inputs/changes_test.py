"""Edits, diffs and writes, through change-tool."""

import os
import random
import signal
import subprocess
from pathlib import Path


def tool(*words):
    return subprocess.run(["change-tool", *map(str, words)], capture_output=True, check=False)


def edited(text, *edits):
    Path("edited").write_bytes(text)
    run = tool("edit", "edited", *(part for edit in edits for part in edit))
    return run.stdout if run.returncode == 0 else run.stderr


def test_edits():
    assert edited(b"abcdef", (4, 1, "Y"), (1, 2, "X"), (3, 0, "+")) == b"aX+dYf"
    assert edited(b"abc", (1, 0, "X"), (1, 0, "X")) == b"aXbc"
    assert edited(b"a\r\nb\nc", (0, 0, "1\n"), (3, 0, "2\n")) == b"1\r\na\r\n2\nb\nc"
    assert edited(b"a\r\nb", (4, 0, "\n1\r\n")) == b"a\r\nb\r\n1\r\n"
    assert b"overlap" in edited(b"abcdef", (1, 3, "X"), (3, 1, "Y"))
    assert b"overlap" in edited(b"abcdef", (1, 0, "X"), (1, 0, "Y"))
    assert b"beyond" in edited(b"abc", (2, 2, "X"))


def test_diffs_apply():
    chance = random.Random(1)
    lines = [b"a\n", b"b\n", b"c\n", b"\n", b"}\r\n", b"-- x\n", b"\xb5\n"]
    wanted, patch = {}, b""
    for number in range(150):
        old = chance.choices(lines, k=chance.choice([0, 1, 5, 60]))
        new = list(old)
        for _ in range(chance.randint(1, 5)):
            at = chance.randint(0, len(new))
            new[at : at + chance.randint(0, 2)] = chance.choices(lines, k=chance.randint(0, 2))
        before, after = (b"".join(text) + chance.choice([b"", b"end"]) for text in (old, new))
        path = Path(f"file {number}")
        if before or not after:
            path.write_bytes(before)
        Path("new").write_bytes(after)
        patch += tool("diff", path, "new").stdout
        wanted[path] = after
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=patch, check=True)
    for path, after in wanted.items():
        assert path.read_bytes() == after, path


def test_long_diff_stays_small():
    Path("old").write_text("".join(f"x{n} * 0.1\n}}\n" for n in range(20000)))
    Path("new").write_text(Path("old").read_text().replace("0.1", "0.1f"))
    assert tool("diff", "old", "new").stdout.count(b"\n }") == 20000


def test_writes_are_all_or_nothing():
    os.mkdir("w")
    Path("w/a").write_text("A")
    Path("w/b").write_text("B")
    first = ["w/a", "A", "A2", "w/new/c", "-", "C"]
    for last, reason in [
        (["w/b", "stale", "B2"], b"changed since it was read"),
        (["w/b", "-", "B2"], b"already exists"),
        (["w/gone", "G", "G2"], b"No such file"),
        # A name too long is found out only by the rename, which is undone.
        (["w/" + "n" * 300, "-", "N"], b"too long"),
    ]:
        assert reason in tool("write", *first, *last).stderr
        assert {p.name: p.read_text() for p in Path("w").iterdir()} == {"a": "A", "b": "B"}
    assert tool("write", *first).returncode == 0
    assert (Path("w/a").read_text(), Path("w/new/c").read_text()) == ("A2", "C")


def test_interruption_waits():
    os.mkdir("many")
    words = []
    for number in range(100):
        Path(f"many/{number}").write_text("old")
        words += [f"many/{number}", "old", "new"]
    run = subprocess.Popen(["change-tool", "write", *words])
    while run.poll() is None and len(os.listdir("many")) == 100:
        pass
    run.send_signal(signal.SIGTERM)
    run.wait()
    assert [path.read_text() for path in Path("many").iterdir()] == ["new"] * 100


for name, test in list(globals().items()):
    if name.startswith("test_"):
        test()
