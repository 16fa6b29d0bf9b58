#!/usr/bin/env python3
"""Times `floatclean check` beside clang-tidy, on a project or on generated code."""

from __future__ import annotations

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

TIDY_CHECKS = "-*,clang-diagnostic-double-promotion,performance-type-promotion-in-math-fn"
STANDARD_HEADERS = [
    ["cstdio", "cmath", "vector"],
    ["cstdio", "cstdlib", "iostream"],
    ["algorithm", "string", "vector"],
    ["cstdint", "cuda_fp16.h"],
]
THRUST_UNIT = """\
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
struct Damp {
  template <class T> __device__ T operator()(T x) const { return x * 0.9; }
};
__global__ void sum(float *p) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage storage;
  p[0] = Reduce(storage).Sum(p[threadIdx.x] * 0.1);
}
float run(thrust::device_vector<float> &v) {
  thrust::transform(v.begin(), v.end(), v.begin(), Damp());
  thrust::sort(v.begin(), v.end());
  return thrust::reduce(v.begin(), v.end());
}
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.3f} s CPU, {self.wall:.3f} s wall, {self.megabytes:.0f} MB"


def measure(command: list[str], folder: Path, statuses: tuple[int, ...]) -> Cost:
    """The CPU time covers the command's children; the memory is the largest process's."""
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        start = time.monotonic()
        child = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.monotonic() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in statuses:
            output.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{output.read()[-2000:]}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        os.environ["FLOATCLEAN_CACHE_DIR"] = str(scratch / "cache")

    def empty_cache(self) -> None:
        shutil.rmtree(self.scratch / "cache", ignore_errors=True)

    def write(self, name: str, units: list[str]) -> Path:
        folder = self.scratch / name
        folder.mkdir()
        for index, text in enumerate(units):
            (folder / f"unit{index}.cu").write_text(text)
        return folder

    def check(self, folder: Path, files: list[str]) -> Cost:
        command = [self.options.floatclean, "check", f"-j{self.options.jobs}", *files]
        return measure([*command, "--", *self.options.flags], folder, (0, 1))

    def check_after_edit(self, folder: Path, file: str) -> Cost:
        costs = []
        for _ in range(5):
            with (folder / file).open("a") as source:
                source.write("\n// edited\n")
            costs.append(self.check(folder, [file]))
        return Cost(*map(statistics.median, zip(*costs)))

    def write_database(self, folder: Path) -> list[str]:
        """Gives clang-tidy the flags that floatclean uses, and returns the CUDA units."""
        command = [self.options.floatclean, "compile-commands", "--", *self.options.flags]
        entries = json.loads(subprocess.check_output(command, cwd=folder))
        units = {entry["file"]: entry for entry in entries if entry["file"].endswith(".cu")}
        (self.scratch / "tidy").mkdir(exist_ok=True)
        (self.scratch / "tidy/compile_commands.json").write_text(json.dumps([*units.values()]))
        return sorted(units)

    def tidy(self, folder: Path, files: list[str], statuses: tuple[int, ...]) -> list[Cost]:
        command = [self.options.clang_tidy, "-p", str(self.scratch / "tidy"), "--quiet"]
        command += [f"--checks={TIDY_CHECKS}", "--extra-arg=-Wdouble-promotion"]
        with ThreadPoolExecutor(self.options.jobs) as pool:
            return list(pool.map(lambda file: measure([*command, file], folder, statuses), files))

    def compare(self, title: str, folder: Path) -> None:
        files = self.write_database(folder)
        if not files:
            sys.exit("the folder has no .cu files")
        start = time.monotonic()
        # Clang by itself rejects much real code that nvcc accepts.
        each = self.tidy(folder, files, (0, 1) if self.options.folder else (0,))
        peak = max(cost.megabytes for cost in each)
        whole = Cost(time.monotonic() - start, sum(cost.cpu for cost in each), peak)
        self.empty_cache()
        print(f"{title}, {len(files)} unit(s)")
        for situation, ours, theirs in [
            ("empty cache", self.check(folder, files), whole),
            ("nothing changed", self.check(folder, files), whole),
            ("one file edited", self.check_after_edit(folder, files[0]), each[0]),
        ]:
            print(f"  {situation}\n    floatclean  {ours}\n    clang-tidy  {theirs}")
            print(
                f"    {theirs.cpu / ours.cpu:.1f}x less CPU, {theirs.wall / ours.wall:.1f}x "
                f"faster, {ours.megabytes / theirs.megabytes:.2f}x the memory",
                flush=True,
            )

    def grow(self, what: str, size: int, make: Callable[[int], list[str]]) -> None:
        """Both sizes find the precompiled headers ready, which would hide the growth."""
        self.check(self.write(f"{what}-warm-up", make(8)), [])
        small, large = (
            self.check(self.write(f"{what}{n}", make(n)), []) for n in (size, size * 10)
        )
        print(f"{size} {what}: {small}\n{size * 10} {what}: {large}", flush=True)


def standard_unit(index: int) -> str:
    includes = STANDARD_HEADERS[index % len(STANDARD_HEADERS)]
    text = "".join(f"#include <{name}>\n" for name in includes)
    for k in range(5):
        text += f"""
template <class T> __global__ void step{index}_{k}(T *out, const T *in, int n) {{
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    out[i] = in[i] * 0.{k + 1} + expf(in[i]) / (1.0f + fabsf(in[i]));
}}
void launch{index}_{k}(float *p, int n) {{ step{index}_{k}<<<n / 128, 128>>>(p, p, n); }}
"""
    return text


def kernel(statements: str) -> list[str]:
    return [f"__global__ void k(float *p, float x) {{\n{statements}}}\n"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Compiler flags go after '--'.")
    parser.add_argument("folder", nargs="?", type=Path, help="a project; it is copied first")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--units", type=int, default=40, help="how many to generate")
    parser.add_argument("--growth", action="store_true", help="time inputs of two sizes instead")
    built = Path(__file__).resolve().parents[1] / "build/bin/floatclean"
    parser.add_argument("--floatclean", type=os.path.abspath, default=str(built))
    parser.add_argument("--clang-tidy", default="clang-tidy-22")
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    options = parser.parse_args(sys.argv[1:end])
    options.flags = sys.argv[end + 1 :]

    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        if options.growth:
            bench.grow("units", 40, lambda n: [standard_unit(i) for i in range(n)])
            line = "  p[{0}] = p[{0} + 1] * 0.1 + x;\n"
            bench.grow("lines", 2000, lambda n: kernel("".join(map(line.format, range(n)))))
            bench.grow("terms", 100, lambda n: kernel("  *p = x" + "\n + x * 0.1" * n + ";\n"))
        elif options.folder:
            copy = shutil.copytree(options.folder, Path(scratch, "project"), symlinks=True)
            bench.compare(str(options.folder), copy)
        else:
            units = [standard_unit(index) for index in range(options.units)]
            bench.compare("Standard headers", bench.write("standard", units))
            bench.compare("Thrust and CUB", bench.write("thrust", [THRUST_UNIT]))


if __name__ == "__main__":
    main()
