"""interrupt.py TUNE...: stops a search in each way, and sees that it goes on from there."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

work = Path("..").resolve()
builds, stall, stalled, temporary = (work / name for name in ["builds", "stall", "id", "tmp"])
temporary.mkdir()
os.environ["TMPDIR"] = str(temporary)
# Once there are more builds than `stall` says, each hangs.
hang = f"[ $(wc -l < {builds}) -le $(cat {stall}) ] || {{ echo $$ > {stalled}; sleep 100; }}"
build = f"echo >> {builds}; {hang}; c++ -std=c++11 -x c++ -D__host__= -D__device__= sum.cu -o app"
command = [*sys.argv[1:], f"--build={build}", "--run=./app 50000", "--run=./app 60000"]
command += ["--tolerance=1e-6", "--format=json"]


def start(cache, stall_after, *options):
    builds.write_text("")
    stall.write_text(str(stall_after))
    stalled.unlink(missing_ok=True)
    environment = {**os.environ, "FLOATCLEAN_CACHE_DIR": str(work / cache)}
    return subprocess.Popen([*command, *options], env=environment, stdout=subprocess.PIPE)


def finish(cache):
    result = json.loads(start(cache, 1000).communicate()[0])
    return result, len(builds.read_text())


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


whole, all_builds = finish("whole")
for how in [signal.SIGINT, signal.SIGKILL]:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    tune = start(how.name, 7, "--write", "--allow-dirty")
    wait_until(lambda: stalled.exists() and stalled.read_text())
    tune.send_signal(how)
    assert tune.wait() == -how
    wait_until(lambda: not Path("/proc", stalled.read_text().strip()).exists())
    assert os.listdir() == ["sum.cu"]
    assert how == signal.SIGKILL or not os.listdir(temporary)

    resumed, later_builds = finish(how.name)
    assert [resumed[key] == whole[key] for key in ["groups", "error", "runs"]] == [True] * 3
    # It builds the original again, and what did not build.
    assert later_builds <= all_builds - 5, (later_builds, all_builds)
    assert not os.listdir(temporary)

# A change of the project voids what was measured.
with open("sum.cu", "a") as source:
    source.write("\n")
assert finish("whole")[1] == all_builds

# A budget ends a candidate that hangs.
begun = time.monotonic()
assert start("budget", 7, "--budget=12").wait() in (0, 2)
assert time.monotonic() - begun < 15
