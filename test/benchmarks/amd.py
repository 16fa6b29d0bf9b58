#!/usr/bin/env python3
"""Measures how much of a HIP or OpenCL project floatclean reads, and how true its findings are.

Usage: amd.py ROCM [-p BUILD_DIR] [PATH ...]     (in the project's folder)

ROCM holds HIP's headers and the device libraries. A file "compiles" if `verify` can compile it for
its card with the database given. `check` gets no database.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

SOURCES = {".cl", ".opencl", ".cpp", ".cu", ".hip"}


def floatclean(*arguments: str) -> Any:
    run = subprocess.run(["floatclean", *arguments], capture_output=True, check=False)
    if not run.stdout:
        sys.exit(run.stderr.decode(errors="replace"))
    return json.loads(run.stdout)


def statuses(result: Any) -> dict[str, str]:
    return {f["file"]: f["status"] for f in result["files"] if Path(f["file"]).suffix in SOURCES}


def share(part: int, whole: int) -> str:
    return f"{part} of {whole}" + (f" ({part / whole:.1%})" if whole else "")


def main(rocm: str, arguments: list[str]) -> None:
    paths = arguments[2:] if arguments[:1] == ["-p"] else arguments
    verified = floatclean("verify", "--format=json", f"--rocm-path={rocm}", *arguments)
    every = statuses(verified)
    compiled = {file for file, status in every.items() if status != "failed"}
    print("compile:", share(len(compiled), len(every)))

    findings = []
    for path in (rocm, "none"):
        checked = floatclean("check", "--format=json", f"--rocm-path={path}", *paths)
        read = statuses(checked)
        # hipcc also compiles files that have nothing for the GPU, which `check` passes over.
        units = compiled & (read.keys() | {kernel["unit"] for kernel in verified["kernels"]})
        complete = {file for file in units if read.get(file) == "complete"}
        print(f"complete with --rocm-path={path}:", share(len(complete), len(units)))
        for file in sorted(units - complete):
            print("  not complete:", file)
        fields = ("file", "line", "column", "check", "message")
        findings.append(
            {tuple(f[key] for key in fields) for f in checked["findings"] if f["file"] in compiled}
        )
    print("the same findings with both:", share(len(findings[0] & findings[1]), len(findings[0])))
    for finding in sorted(findings[0] ^ findings[1]):
        print("  differs:", *finding)

    def lines(rows: list[Any]) -> set[tuple[str, int]]:
        return {(row["file"], row["line"]) for row in rows}

    fp64 = [r for r in verified["sass"] if r["kind"] == "fp64" and r["verdict"] != "folded"]
    unexplained = lines([row for row in fp64 if row["verdict"] == "unexplained"])
    print("lines with FP64 that are unexplained:", share(len(unexplained), len(lines(fp64))))
    for place in sorted(unexplained):
        print("  unexplained: {}:{}".format(*place))

    memory = [row for row in verified["sass"] if row["kind"] == "memory"]
    for severity in ("warning", "note"):
        judged = {
            index
            for row in memory
            for index in row["findings"]
            if verified["findings"][index]["severity"] == severity
            and "made no code" not in row.get("detail", "")
        }
        narrow = {i for r in memory if r["verdict"] == "confirmed" for i in r["findings"]} & judged
        print(f"memory {severity}s at narrow accesses:", share(len(narrow), len(judged)))
        for index in sorted(judged - narrow):
            print("  merged: {file}:{line}: {message}".format(**verified["findings"][index]))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
