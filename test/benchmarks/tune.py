#!/usr/bin/env python3
"""Tunes programs with no edit by hand, and prints a row of Markdown for each.

Each folder holds a program and a tune.json, as in

    {"build": "make", "runs": ["./app 1", "./app 2"], "unseen": ["./app 3"],
     "timed": "./app 100", "options": ["--host"], "flags": ["-DX"], "tolerance": 1e-4}

Only the first two fields are needed. Without a tolerance it takes the largest power of ten, up
to 1e-4, that all-float fails; with --close, the largest number of one digit, up to 1e-3. The answer
is then tested on the unseen inputs, and timed.
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def tolerance_below(error, is_close):
    power = 10.0 ** (math.ceil(math.log10(error)) - 1)
    return min(1e-3, math.ceil(error / power - 1) * power) if is_close else min(1e-4, power)


def tune(args, spec, folder, runs, *options):
    command = [args.floatclean, "tune", "--format=json", f"--build={spec['build']}"]
    command += [f"--run={run}" for run in runs] + [f"-j{args.builds}", f"--arch={args.arch}"]
    command += [*spec.get("options", []), *options, "--", *spec.get("flags", [])]
    with open(f"{folder}.log", "a") as log:
        done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=log, check=False)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"see {folder}.log")
    return json.loads(done.stdout)


def measure(args, source):
    spec = json.loads((source / "tune.json").read_text())
    folder = args.work / source.name
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(source, folder)
    row = {"source": str(source), "spec": spec, "tolerance": spec.get("tolerance")}
    try:
        if not row["tolerance"]:
            error = tune(args, spec, folder, spec["runs"])["ladder"][-1]["error"]
            if not error:
                raise RuntimeError("float gives the same results")
            row["tolerance"] = tolerance_below(error, args.close)
        options = [f"--tolerance={row['tolerance']}", f"--html={folder}.html"]
        writing = ["--write", "--allow-dirty", f"--budget={args.budget}"]
        row["result"] = tune(args, spec, folder, spec["runs"], *options, *writing)
        if row["result"]["changed"] and spec.get("unseen"):
            row["unseen"] = tune(args, spec, folder, spec["unseen"], options[0])["retests"]
    except RuntimeError as failure:
        row["failure"] = str(failure)
    Path(f"{folder}.json").write_text(json.dumps(row, indent=1))
    return row


def speed_up(args, row):
    """Of the whole process: the best of three runs each, in turns."""
    spec, source = row["spec"], Path(row["source"])
    tuned, original = args.work / source.name, args.work / f"{source.name}.original"
    shutil.copytree(source, original, dirs_exist_ok=True)
    best = {original: math.inf, tuned: math.inf}
    for folder in best:
        subprocess.run(spec["build"], shell=True, cwd=folder, capture_output=True, check=True)
    for folder in [*best] * 3:
        start = time.monotonic()
        run = spec.get("timed") or spec["runs"][-1]
        subprocess.run(run, shell=True, cwd=folder, capture_output=True, check=True)
        best[folder] = min(best[folder], time.monotonic() - start)
    return f"{best[original] / best[tuned]:.2f}x ({best[original]:.2f} s)"


def cells(args, row):
    name = Path(row["source"]).name
    if "result" not in row:
        return [name, row["failure"]]
    result = row["result"]
    found = [name, f"{result['ladder'][-1]['error']:.1e}", f"{row['tolerance']:.0e}"]
    found += [str(result["runs"]), result["answer"]]
    if not result["changed"]:
        return found
    unseen = row.get("unseen", [])
    found += ["/".join(sorted({str(group["precision"]) for group in result["groups"]}))]
    found += [f"{result['error']:.1e}", f"{result['predicted_gain']:.1f}x"]
    passed = sum(each["passes"] for each in unseen)
    found += [f"{passed} of {len(row['spec'].get('unseen', []))}"]
    return found + ([speed_up(args, row)] if args.time else [])


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("floatclean", type=lambda path: str(Path(path).resolve()))
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--work", type=lambda path: Path(path).resolve(), required=True)
    parser.add_argument("--arch", default="sm_86")
    parser.add_argument("--programs", type=int, default=1, help="how many are tuned at once")
    parser.add_argument("--builds", type=int, default=0, help="how many builds each may run")
    parser.add_argument("--budget", type=int, default=0)
    parser.add_argument("--close", action="store_true")
    parser.add_argument("--no-time", dest="time", action="store_false")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(args.programs) as pool:
        rows = list(pool.map(lambda source: measure(args, source), args.folders))
    heading = "Program,Float's error,Tolerance,Runs,Answer,Bits,Error,Predicted,Unseen,Measured"
    print("|", " | ".join(heading.split(",")), "|")
    for row in rows:
        print("|", " | ".join(cells(args, row)), "|", flush=True)
    return any("failure" in row for row in rows)


if __name__ == "__main__":
    sys.exit(main())
