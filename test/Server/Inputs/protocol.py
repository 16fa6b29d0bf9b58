import json
import os
import random
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from lsp_client import Client

LITERAL = "fp64-implicit-literal"
KERNEL = "__global__ void k(float *p) {\n  /* é😀 */ p[0] = p[1] * 0.1;\n}\n"
CLEAN = KERNEL.replace("0.1", "0.1f")
RESOLVING = {"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}
SLOW = """
template <long N> constexpr long spin() { long x = N; for (int i = 0; i < 99999; ++i) x ^= i; return x; }
""" + "".join(f"static_assert(spin<{n}>() > -1);\n" for n in range(3000))


def apply(text, edit, encoding="utf-16-le"):
    """Applies a workspace edit as a client that counts in this encoding does."""
    (edits,) = edit["changes"].values()
    lines = text.split("\n")

    def offset(position):
        units = position["character"] * len("a".encode(encoding))
        before = lines[position["line"]].encode(encoding)[:units].decode(encoding)
        return sum(len(line) + 1 for line in lines[: position["line"]]) + len(before)

    for each in reversed(edits):
        start, end = offset(each["range"]["start"]), offset(each["range"]["end"])
        text = text[:start] + each["newText"] + text[end:]
    return text


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="é ", dir=".")).resolve()
        subprocess.run(["git", "init", "-q"], cwd=self.folder, check=True)
        self.unit = self.write("k.cu", CLEAN)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text)
        return self.folder / name

    def start(self, *options, capabilities=None):
        command = ["floatclean", "server", "--cuda-path=none", "--rocm-path=none", *options]
        self.server = Client(command, self.folder, capabilities)
        self.addCleanup(lambda server=self.server: self.assertEqual(server.stop(), 0))

    def codes(self, file, text=None):
        if text is not None:
            self.server.edit(file, text)
        return [each["code"] for each in self.server.diagnostics(file)]

    def expect(self, file, codes):
        """A file may be checked several times before it has them."""
        while self.codes(file) != codes:
            pass

    def actions(self, file, line, **context):
        at = {"line": line, "character": 0}
        return self.server.request(
            "textDocument/codeAction",
            textDocument={"uri": file.as_uri()},
            range={"start": at, "end": at},
            context={"diagnostics": [], **context},
        )["result"]


class Findings(Case):
    def test_columns(self):
        for encoding, column in [("utf-16", 19), ("utf-8", 22)]:
            self.start(capabilities={"general": {"positionEncodings": [encoding]}})
            self.assertEqual(self.server.greeting["capabilities"]["positionEncoding"], encoding)
            self.server.edit(self.unit, KERNEL)
            (found,) = self.server.diagnostics(self.unit)
            self.assertEqual((found["code"], found["severity"]), (LITERAL, 2))
            self.assertEqual(found["range"]["start"], {"line": 1, "character": column})
            self.assertEqual(found["range"]["end"], {"line": 1, "character": column + 10})

    def test_follows_the_buffer(self):
        self.start()
        self.assertEqual(self.codes(self.unit, KERNEL), [LITERAL])
        self.assertEqual(self.codes(self.unit, CLEAN), [])
        self.assertEqual(self.codes(self.folder / "never-saved.cu", KERNEL), [LITERAL])
        self.assertEqual(self.codes(self.write("empty.h", ""), KERNEL), [LITERAL])
        self.write("far/away.h", "#define TENTH 0.1\n")
        text = '#include "away.h"\n' + KERNEL.replace("0.1", "TENTH")
        self.assertEqual(self.codes(self.unit, text), [LITERAL])
        self.server.notify("textDocument/didClose", textDocument={"uri": self.unit.as_uri()})
        del self.server.versions[self.unit]
        self.assertEqual(self.codes(self.unit), [])

    def test_header_through_its_units(self):
        text = "template <class T> __device__ T f(T x) { return x * SCALE; }\n"
        header = self.write("f.cuh", "")
        for name, kind in [("a.cu", "double"), ("b.cu", "float")]:
            use = f"__global__ void k({kind} *p) {{ *p = f(*p); }}\n"
            self.write(name, '#define SCALE 0.1\n#include "f.cuh"\n' + use)
        self.start()
        self.server.edit(header, text)
        self.expect(header, [LITERAL])

    def test_unsaved_include(self):
        self.start()
        for header in [self.write("saved.cuh", ""), self.folder / "new.cuh"]:
            self.assertIn("partial", self.codes(header, KERNEL.replace("float", "REAL")))
            self.server.edit(self.unit, f'#define REAL float\n#include "{header.name}"\n')
            self.expect(header, [LITERAL])

    def test_baseline(self):
        self.write("k.cu", KERNEL)
        write = ["floatclean", "check", "--cuda-path=none", "--write-baseline=known.json"]
        subprocess.run(write, cwd=self.folder, check=True)
        self.start("--baseline=known.json")
        self.assertEqual(self.codes(self.unit, "\n" + KERNEL), [])
        (self.folder / "known.json").unlink()
        self.expect(self.unit, ["not-analysed"])

    def test_nothing_unread_looks_clean(self):
        self.start()
        self.server.edit(self.unit, CLEAN[:-8])
        (notice,) = self.server.diagnostics(self.unit)
        self.assertEqual((notice["code"], notice["range"]["start"]["line"]), ("partial", 1))
        self.assertEqual(self.codes(self.unit, f"#ifdef FAST\n{KERNEL}#endif\n"), ["skipped"])
        self.assertEqual(self.codes(self.unit, "int x = " + "(" * 9999), ["not-analysed"])
        self.write(".floatclean.yaml", "exclude: [k.cu]")
        self.assertEqual(self.codes(self.unit, KERNEL), ["skipped"])

    def test_hover(self):
        self.start()
        self.server.edit(self.unit, KERNEL)
        document = {"uri": self.unit.as_uri()}
        on, beside = (
            self.server.request(
                "textDocument/hover", textDocument=document, position={"line": 1, "character": at}
            )["result"]
            for at in (19, 18)
        )
        self.assertIn(f"**{LITERAL}**", on["contents"]["value"])
        self.assertIsNone(beside)


class Actions(Case):
    def test_fix_and_suppress(self):
        for encoding, name in [("utf-16-le", "utf-16"), ("utf-8", "utf-8")]:
            self.start(capabilities={"general": {"positionEncodings": [name]}})
            self.server.edit(self.unit, KERNEL)
            fix, everything, suppress = self.actions(self.unit, 1)
            self.assertEqual((fix["title"], fix["isPreferred"]), ("Write 'p[1] * 0.1f'", True))
            self.assertEqual(apply(KERNEL, fix["edit"], encoding), CLEAN)
            self.assertEqual(apply(KERNEL, everything["edit"], encoding), CLEAN)
            self.assertEqual(self.codes(self.unit, apply(KERNEL, suppress["edit"], encoding)), [])

    def test_suppress_in_a_continued_line(self):
        text = KERNEL.replace("0.1;", "0.1 \\\n;")
        self.start()
        self.server.edit(self.unit, text)
        self.assertEqual(
            self.codes(self.unit, apply(text, self.actions(self.unit, 1)[-1]["edit"])), []
        )

    def test_fix_all_leaves_the_unsafe(self):
        text = KERNEL.replace(
            "}", "  p[2] = exp(p[3] * 2.1) / (1.0 + exp(p[3] * 2.1));\n  p[4] *= 0.3;\n}"
        )
        text = text.replace("\n", "\r\n").rstrip()
        self.start()
        self.server.edit(self.unit, text)
        (everything,) = self.actions(self.unit, 0, only=["source.fixAll"])
        self.assertEqual(
            apply(text, everything["edit"]), text.replace("0.1", "0.1f").replace("0.3", "0.3f")
        )
        unsafe = self.actions(self.unit, 2, only=["quickfix"])[0]
        self.assertRegex(unsafe["title"], r"unsafe: .*NaN")
        self.assertFalse(unsafe["isPreferred"])
        self.assertIn("2.1f", apply(text, unsafe["edit"]))

    def test_resolve(self):
        self.start(capabilities=RESOLVING)
        self.server.edit(self.unit, KERNEL)
        fix = self.actions(self.unit, 1, triggerKind=2)[0]
        self.assertNotIn("edit", fix)
        resolved = self.server.request("codeAction/resolve", **fix)["result"]
        self.assertEqual(apply(KERNEL, resolved["edit"]), CLEAN)
        self.server.edit(self.unit, "\n" + KERNEL)
        self.assertEqual(self.server.request("codeAction/resolve", **fix)["error"]["code"], -32801)

    def test_a_fix_that_breaks_is_refused(self):
        same = '#define SAME(x) (x); static_assert(sizeof(#x) == 11, "spelt otherwise")\n'
        self.start(capabilities=RESOLVING)
        self.server.edit(self.unit, same + KERNEL.replace("p[1] * 0.1", "SAME(p[1] * 0.1)"))
        self.assertEqual([each["title"][:8] for each in self.actions(self.unit, 2)], ["Suppress"])
        fix = self.actions(self.unit, 2, triggerKind=2)[0]
        refusal = self.server.request("codeAction/resolve", **fix)["error"]["message"]
        self.assertIn("does not compile", refusal)


class Changes(Case):
    def test_header(self):
        self.start()
        text = '#include "scale.h"\n' + KERNEL.replace("0.1", "SCALE")
        self.assertEqual(self.codes(self.unit, text), ["partial"])
        header = self.write("scale.h", "#define SCALE 0.1\n")
        self.expect(self.unit, [LITERAL])
        self.write("scale.h", "#define SCALE 0.1f\n")
        self.expect(self.unit, [])
        self.server.edit(header, "#define SCALE 0.3\n")
        self.expect(self.unit, [LITERAL])
        self.server.notify("textDocument/didClose", textDocument={"uri": header.as_uri()})
        self.expect(self.unit, [])

    def test_settings_and_database(self):
        self.start()
        self.assertEqual(self.codes(self.unit, KERNEL.replace("0.1", "SCALE")), ["partial"])
        entry = {"directory": str(self.folder), "file": "k.cu", "command": "nvcc -DSCALE=0.1 k.cu"}
        self.write("build/compile_commands.json", json.dumps([entry]))
        self.expect(self.unit, [LITERAL])
        self.write(".floatclean.yml", "checks: [")
        self.expect(self.unit, ["not-analysed"])
        self.write(".floatclean.yml", f"checks:\n  {LITERAL}: off\n")
        self.expect(self.unit, [])


class Robustness(Case):
    def busy_worker(self):
        """Waits for a worker that has computed for a while."""
        while True:
            for task in Path(f"/proc/{self.server.process.pid}/task").iterdir():
                try:
                    for child in (task / "children").read_text().split():
                        if int(Path(f"/proc/{child}/stat").read_text().split()[13]) > 30:
                            return int(child)
                except OSError:
                    continue
            time.sleep(0.01)

    def test_a_newer_edit_cancels(self):
        self.start()
        self.codes(self.unit, CLEAN)
        self.server.edit(self.unit, CLEAN + SLOW)
        worker = self.busy_worker()
        # Only the server can end it now.
        os.kill(worker, signal.SIGSTOP)
        self.assertEqual(self.codes(self.unit, KERNEL), [LITERAL])
        self.assertFalse(Path(f"/proc/{worker}").exists())
        self.assertNotIn(2, [each["params"].get("version") for each in self.server.unread])

    def test_a_worker_crashes(self):
        self.start()
        self.codes(self.unit, CLEAN)
        self.server.edit(self.unit, CLEAN + SLOW)
        os.kill(self.busy_worker(), signal.SIGSEGV)
        self.assertEqual(self.codes(self.unit), ["not-analysed"])
        self.assertEqual(self.codes(self.unit, KERNEL), [LITERAL])

    def test_malformed_messages(self):
        self.start()
        for body in [b"", b"{", b"[]", b"7", b"\xff\0", b"[" * 999999, b'{"jsonrpc": "2.0"}']:
            self.server.send(body)
        self.server.send(b'{"jsonrpc": "2.0", "id": 99, "result": null}')
        self.assertEqual(self.server.request("no/such")["error"]["code"], -32601)

        at = {"line": 1, "character": 20}
        where = {"start": at, "end": at}
        fields = {
            "textDocument": {
                "uri": self.unit.as_uri(),
                "version": 1,
                "languageId": "",
                "text": KERNEL,
            },
            "contentChanges": [{"text": KERNEL}],
            "position": at,
            "range": where,
            "context": {"only": ["quickfix"]},
            "data": {"uri": self.unit.as_uri(), "version": 1, "check": LITERAL, "range": where},
        }
        chance = random.Random(1)

        def damaged(value):
            if chance.random() < 0.08:
                return chance.choice([None, -1, 2**40, 0.5, "", "file:///", "file:%", [], {}])
            if isinstance(value, dict):
                return {key: damaged(each) for key, each in value.items()}
            return [*map(damaged, value)] if isinstance(value, list) else value

        for _ in range(150):
            params = {key: damaged(each) for key, each in fields.items()}
            self.server.notify(
                "textDocument/" + chance.choice(["didOpen", "didChange", "didClose"]), **params
            )
            method = chance.choice(
                ["textDocument/hover", "textDocument/codeAction", "codeAction/resolve"]
            )
            self.assertTrue({"result", "error"} & self.server.request(method, **params).keys())
        self.assertEqual(self.codes(self.write("other.cu", ""), KERNEL), [LITERAL])

    def test_memory_stays_flat_while_typing(self):
        self.start()
        sizes = []
        for count in range(1000):
            self.codes(self.unit, KERNEL[: count % len(KERNEL)] + f"\n// {count}" + " " * 20000)
            self.server.unread.clear()
            sizes.append(self.server.resident_megabytes())
        self.assertLess(sizes[-1] - sizes[100], 4, (sizes[100], sizes[-1]))


if __name__ == "__main__":
    unittest.main()
