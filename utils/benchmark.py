#!/usr/bin/env python3
"""Times floatclean beside clang-tidy, on a project or on generated code."""

from __future__ import annotations

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from lsp_client import Client

TIDY_CHECKS = "-*,clang-diagnostic-double-promotion,performance-type-promotion-in-math-fn"
STANDARD_HEADERS = [
    ["cstdio", "cmath", "vector"],
    ["cstdio", "cstdlib", "iostream"],
    ["algorithm", "string", "vector"],
    ["cstdint", "cuda_fp16.h"],
]
# Each of the edits is made in this many units, spread over the project.
SAMPLED_UNITS = 7
TEXT_CHECK = '#define SAME(x) (x); static_assert(sizeof(#x) == 8, "spelt otherwise")\n'

Files = dict[str, str]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:.3f} s CPU, {self.wall:.3f} s wall, {self.megabytes:.0f} MB"


def median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs)))


def measure(command: list[str], folder: Path, statuses: tuple[int, ...] = (0, 1)) -> Cost:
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


def edit(file: Path) -> None:
    with file.open("a") as source:
        source.write("\n// edited\n")


def show(situation: str, ours: Cost, other_name: str, other: Cost) -> None:
    print(f"{situation}\n  {'floatclean':14}{ours}\n  {other_name:14}{other}")
    print(f"  {other.wall / ours.wall:.2f} times as fast", flush=True)


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.options = options
        self.scratch = scratch
        self.cache = scratch / "cache"
        os.environ["FLOATCLEAN_CACHE_DIR"] = str(self.cache)

    def write(self, name: str, files: Files) -> Path:
        for path, text in files.items():
            file = self.scratch / name / path
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
        return self.scratch / name

    def command(self, *words: str) -> list[str]:
        return [
            self.options.floatclean,
            *words,
            f"-j{self.options.jobs}",
            "--",
            *self.options.flags,
        ]

    def write_database(self, folder: Path) -> list[str]:
        """Gives clang-tidy the flags that floatclean uses, and returns the CUDA units."""
        command = [self.options.floatclean, "compile-commands", *self.options.path]
        entries = json.loads(
            subprocess.check_output([*command, "--", *self.options.flags], cwd=folder)
        )
        units = {entry["file"]: entry for entry in entries if entry["file"].endswith(".cu")}
        self.write("tidy", {"compile_commands.json": json.dumps([*units.values()])})
        if not units:
            sys.exit("the folder has no .cu files")
        return sorted(units)

    def tidy(self, folder: Path, files: list[str]) -> tuple[Cost, dict[str, Cost]]:
        """Clang by itself rejects much real code that nvcc accepts, so errors pass."""
        command = [self.options.clang_tidy, "-p", str(self.scratch / "tidy"), "--quiet"]
        command += [f"--checks={TIDY_CHECKS}", "--extra-arg=-Wdouble-promotion"]
        start = time.monotonic()
        with ThreadPoolExecutor(self.options.jobs) as pool:
            each = list(pool.map(lambda file: measure([*command, file], folder), files))
        cpu, peak = sum(cost.cpu for cost in each), max(cost.megabytes for cost in each)
        return Cost(time.monotonic() - start, cpu, peak), dict(zip(files, each))

    def check_after_edits(self, folder: Path, unit: str, edited: Path) -> Cost:
        costs = []
        for _ in range(5):
            edit(edited)
            costs.append(measure(self.command("check", unit), folder))
        return median(costs)

    def milliseconds_in_editor(self, folder: Path, file: Path) -> float:
        """From an edit to the first diagnostics, once the file has been open for a moment."""
        server = Client(self.command("server"), folder)
        text, times = file.read_text(errors="replace"), []
        for count in range(8):
            start = time.monotonic()
            server.edit(file, f"{text}// edit {count}\n")
            server.diagnostics(file)
            times.append(time.monotonic() - start)
        server.stop()
        return 1000 * statistics.median(times[3:])

    def findings(self, folder: Path, *words: str) -> bytes:
        command = self.command("check", "--format=json", *words)
        return subprocess.run(command, cwd=folder, capture_output=True, check=False).stdout

    def compare(self, folder: Path) -> None:
        units = self.write_database(folder)
        whole, each = self.tidy(folder, units)
        for situation in (f"{len(units)} units, empty cache", "nothing changed"):
            show(situation, measure(self.command("check", *units), folder), "clang-tidy", whole)
        size = sum(file.stat().st_size for file in self.cache.rglob("*"))
        print(f"cache: {size / 1e6:.0f} MB")

        sample = units[:: -(-len(units) // SAMPLED_UNITS)]
        sources = {unit: self.check_after_edits(folder, unit, Path(unit)) for unit in sample}
        show(
            f"one source edited, in {len(sample)} units",
            median(sources.values()),
            "clang-tidy",
            median(each[unit] for unit in sample),
        )
        headers = {unit: header for unit in sample if (header := own_header(folder, Path(unit)))}
        if headers:
            show(
                f"one header edited, in {len(headers)} units",
                median(self.check_after_edits(folder, *pair) for pair in headers.items()),
                "its source",
                median(sources[unit] for unit in headers),
            )
        for kind, files in {"source": [*map(Path, sample)], "header": headers.values()}.items():
            times = sorted(round(self.milliseconds_in_editor(folder, file)) for file in files)
            print(f"the server, after an edit of a {kind}: {times} ms", flush=True)
        if self.findings(folder, *sample) != self.findings(folder, "--no-cache", *sample):
            sys.exit("the findings differ without the cache")

    def migrate(self, folder: Path) -> None:
        unit = Path(self.write_database(folder)[0])
        command = self.command("migrate", "--to=typedef", *self.options.path)
        first = measure(command, folder)
        edit(unit)
        show("migrate after one edit", measure(command, folder), "the first", first)

    def grow(self, what: str, size: int, make: Callable[[int], Files], *words: str) -> None:
        """Both sizes find the precompiled headers ready, which would hide the growth."""
        _, small, large = (
            measure(self.command(*words or ["check"]), self.write(f"{what} {index}", make(n)))
            for index, n in enumerate((8, size, size * 10))
        )
        print(f"{size} {what}: {small}\n{size * 10} {what}: {large}", flush=True)


def own_header(folder: Path, unit: Path) -> Path | None:
    """The last header that the unit names and that has device code."""
    for name in reversed(re.findall(r'#include "(?:.*/)?(.+)"', unit.read_text(errors="replace"))):
        found = [unit.parent / name] if (unit.parent / name).exists() else [*folder.rglob(name)]
        if len(found) == 1 and re.search(b"__global__|__device__|_DEVICE", found[0].read_bytes()):
            return found[0]
    return None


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


def standard_units(count: int) -> Files:
    return {f"unit{index}.cu": standard_unit(index) for index in range(count)}


def repeated(text: str, count: int) -> str:
    return "".join(map(text.format, range(count)))


def kernel(statements: str, before: str = "") -> Files:
    return {"k.cu": f"{before}__global__ void k(float *p, float x) {{\n{statements}}}\n"}


def header_folders(count: int) -> Files:
    headers = {f"d{index}/h{index}.h": f"int f{index}();\n" for index in range(count)}
    return headers | kernel("*p *= 0.1;", repeated('#include "h{0}.h"\n', count))


def instantiations(count: int) -> Files:
    template = "template <int N> __device__ float f(float x) { return x * 0.1 + N; }\n"
    return kernel(repeated("  p[{0}] = f<{0}>(x);\n", count), template)


def branches(count: int) -> Files:
    chain = repeated("  if (n == {0}) *p = {0}.1 * *p;\n  else", count)
    return {"k.cu": f"__global__ void k(double *p, int n) {{\n{chain} *p = 0;\n}}\n"}


def measure_growth(bench: Bench) -> None:
    line = "  p[{0}] = p[{0} + 1] * 0.1 + x;"
    unfixable = "  p[{0}] = SAME(x * 0.2);\n"
    bench.grow("units", 40, standard_units)
    bench.grow("lines", 2000, lambda n: kernel(repeated(line + "\n", n)))
    bench.grow("terms", 100, lambda n: kernel("  *p = x" + "\n + x * 0.1" * n + ";\n"))
    bench.grow("folders of headers", 80, header_folders)
    bench.grow("instantiations", 500, instantiations)
    bench.grow(
        "findings on a line", 500, lambda n: kernel(repeated(line, n)), "check", "--format=sarif"
    )
    bench.grow(
        "broken fixes", 10, lambda n: kernel(repeated(unfixable, n), TEXT_CHECK), "check", "--diff"
    )
    bench.grow("else-ifs", 500, branches, "migrate", "--to=typedef")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Compiler flags go after '--'.")
    parser.add_argument("folder", nargs="?", type=Path, help="a project; it is copied first")
    parser.add_argument("--path", action="append", default=[], help="only this part of it")
    parser.add_argument("--migrate", action="store_true", help="time two migrations instead")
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
            return measure_growth(bench)
        if options.folder:
            folder = shutil.copytree(options.folder, Path(scratch, "project"), symlinks=True)
        else:
            folder = bench.write("project", standard_units(options.units))
        return bench.migrate(folder) if options.migrate else bench.compare(folder)


if __name__ == "__main__":
    main()
