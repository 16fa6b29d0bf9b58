"""Signals a run on endless.cu, or its worker, and looks at what is left."""

import json
import os
import pty
import signal
import subprocess
import time
from pathlib import Path

CHECK = ["floatclean", "check", "--cuda-path=none", "-j1", "--format=json"]


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


def children_of(pid):
    """Any of its threads may start one, and may end while we look."""
    try:
        threads = Path(f"/proc/{pid}/task").iterdir()
        return [child for each in threads for child in (each / "children").read_text().split()]
    except OSError:
        return []


def start(*paths, **options):
    """The run, and its first worker."""
    run = subprocess.Popen([*CHECK, *paths], stdout=subprocess.PIPE, **options)
    return run, int(wait_for(lambda: children_of(run.pid))[0])


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


def signal_worker(sent, *options):
    """The larger file goes first, and without a cache nothing overrules that."""
    run, worker = start("--no-cache", *options)
    os.kill(worker, sent)
    report = json.loads(run.communicate()[0])
    endless, good = report["files"]
    assert run.returncode == 2
    assert (endless["status"], good["status"]) == ("failed", "complete"), report
    assert len(report["findings"]) == 1
    return endless["problems"][0]["cause"]


assert "crashed (Segmentation fault)" in signal_worker(signal.SIGSEGV)
assert "lack of memory" in signal_worker(signal.SIGKILL)
assert "did not finish" in signal_worker(signal.SIGSTOP, "--timeout=3")

for sent in signal.SIGTERM, signal.SIGKILL:
    run, worker = start("endless.cu")
    run.send_signal(sent)
    assert run.wait() == -sent
    wait_for(lambda pid=worker: has_ended(pid))

# good.cu is saved again after it was parsed, while endless.cu holds up the run.
subprocess.run([*CHECK, "good.cu"], capture_output=True, check=False)
run, worker = start("--fix", stderr=subprocess.PIPE)
saved = "// Saved meanwhile.\n" + Path("good.cu").read_text()
Path("good.cu").write_text(saved)
os.kill(worker, signal.SIGKILL)
assert b"not fixed: good.cu has changed since it was read" in run.communicate()[1]
assert Path("good.cu").read_text() == saved

terminal, end = pty.openpty()
run, _ = start("endless.cu", stderr=end)
os.close(end)
shown = b""
while b"[0/1] endless.cu" not in shown:
    shown += os.read(terminal, 100)
run.kill()
run.wait()
