"""Talks to the server in the current folder, as an editor would. Prints replies for fields.py."""

import json
import subprocess
from pathlib import Path

from lsp_client import Client

LITERAL = "fp64-implicit-literal"
KERNEL = "__global__ void k(float *p) {\n  p[0] = p[1] * 0.1;\n  p[2] = p[3] * 0.2;\n}\n"
SERVER = ["floatclean", "server", "--cuda-path=none", "--rocm-path=none"]
FOLDER = Path.cwd()
UNIT = FOLDER / "k.cu"
DOCUMENT = {"uri": UNIT.as_uri()}
CURSOR = {"line": 1, "character": 12}


def diagnostics(server, text):
    server.edit(UNIT, text)
    return server.diagnostics(UNIT)


def codes(server, text):
    return [each["code"] for each in diagnostics(server, text)]


def actions(server, kind):
    where = {"start": CURSOR, "end": CURSOR}
    context = {"diagnostics": [], "only": [kind]}
    reply = server.request(
        "textDocument/codeAction", textDocument=DOCUMENT, range=where, context=context
    )
    return reply["result"]


def applied(action):
    def offset(position):
        return len("".join(KERNEL.splitlines(True)[: position["line"]])) + position["character"]

    text = KERNEL
    edits = action["edit"]["changes"][UNIT.as_uri()]
    for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        text = text[:start] + edit["newText"] + text[end:]
    return text


def findings_and_fixes():
    server = Client(SERVER, FOLDER)
    replies = {"initialize": server.greeting, "diagnostics": diagnostics(server, KERNEL)}
    hover = server.request("textDocument/hover", textDocument=DOCUMENT, position=CURSOR)
    assert LITERAL in json.dumps(hover["result"]["contents"])

    (everything,) = actions(server, "source.fixAll.floatclean")
    assert applied(everything) == KERNEL.replace("0.1", "0.1f").replace("0.2", "0.2f")
    quick = actions(server, "quickfix")
    replies["actions"] = [everything, *quick]
    texts = [applied(action) for action in quick]
    assert KERNEL.replace("0.1", "0.1f") in texts
    assert codes(server, next(text for text in texts if "NOLINT" in text)) == [LITERAL]

    assert "partial" in codes(server, "#include <not_installed.h>\n" + KERNEL)
    assert codes(server, f"#if WITH_GPU\n{KERNEL}#endif\n") == ["skipped"]
    assert server.stop() == 0
    assert UNIT.read_text() == ""
    return replies


def codes_with(text, *options):
    server = Client([*SERVER, *options], FOLDER)
    found = codes(server, text)
    assert server.stop() == 0
    return found


def options():
    assert codes_with(KERNEL, "--stdio", "--checks=-fp64-*") == []
    assert codes_with(KERNEL.replace("0.2", "0.5"), "--ignore-folded") == [LITERAL]

    UNIT.write_text(KERNEL)
    subprocess.run(["floatclean", "check", *SERVER[2:], "--write-baseline=known.json"], check=True)
    assert codes_with(KERNEL.replace("0.2", "0.3"), "--baseline=known.json") == [LITERAL]
    Path("known.json").write_text("broken")
    assert codes_with(KERNEL, "--baseline=known.json") == ["not-analysed"]

    Path("flags").mkdir()
    entry = {"directory": str(FOLDER), "file": "k.cu", "command": "nvcc -DFROM_DATABASE -c k.cu"}
    Path("flags/compile_commands.json").write_text(json.dumps([entry]))
    common = ["-p", "flags", "-j", "2", "--no-cache", "--timeout=600", "--max-memory=4096"]
    guarded = f"#if FROM_DATABASE && FROM_COMMAND_LINE\n{KERNEL}#endif\n"
    assert codes_with(guarded, *common, "--", "-DFROM_COMMAND_LINE") == [LITERAL, LITERAL]


if __name__ == "__main__":
    UNIT.write_text("")
    print(json.dumps(findings_and_fixes()))
    options()
