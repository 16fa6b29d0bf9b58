"""Measures how `floatclean migrate` grows with the size of a generated project.

usage: scaling.py FLOATCLEAN LINES [LINES...] [-- OPTIONS]
       scaling.py --generate FOLDER LINES

The yardstick is an uncached parse of each unit for the host and for the device, which is what
`migrate --to=vector-loads` does on a project that gives it nothing to change.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

LINES_PER_UNIT = 5000
STAGE = """
__device__ double mix{n}(double a, double b) {{
  double t = 0.25 * a + b / 3.0;
  return fabs(t) > 1e-3 ? sqrt(t * t + 0.1) : exp(-t);
}}
__global__ void kernel{n}(double *out, const double *in, Cell *cells, double dt) {{
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  double sum = cells[i].heat;
  sum += dt * mix{n}(in[i], 0.7);
  out[i] = sum - 0.5 * cells[i].flux;
}}
void stage{m}(double *host, Cell *cells, int count);
void stage{n}(double *host, Cell *cells, int count) {{
  size_t bytes = count * sizeof(double);
  double *device;
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
  kernel{n}<<<count / 64, 64>>>(device, device, cells, 1.0 / count);
  stage{m}(host, cells, count - 1);
}}"""


def generate(folder, lines):
    """Each stage hands its array to the next, so one group spans all units."""
    (folder / "cell.h").write_text("struct Cell { double heat, flux; };\n")
    stages = lines // STAGE.count("\n")
    per_unit = LINES_PER_UNIT // STAGE.count("\n")
    for first in range(0, stages, per_unit):
        numbers = range(first, min(first + per_unit, stages))
        text = "".join(STAGE.format(n=n, m=(n + 1) % stages) for n in numbers)
        (folder / f"unit{first}.cu").write_text(f'#include "cell.h"{text}\n')


def measure(command, folder):
    """Returns CPU seconds, and the peak MB of the largest process."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main():
    if sys.argv[1] == "--generate":
        generate(Path(sys.argv[2]), int(sys.argv[3]))
        return
    words = [*sys.argv[2:], "--"]
    sizes, options = words[: words.index("--")], words[words.index("--") + 1 : -1]
    command = [os.path.abspath(sys.argv[1]), "migrate", "--no-cache", "-j1", *options]
    for lines in map(int, sizes):
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder), lines)
            parse, _ = measure([*command, "--to=vector-loads"], folder)
            seconds, peak = measure([*command, "--to=typedef"], folder)
        ratio = seconds / parse
        print(
            f"{lines} lines: {seconds:.1f} s, {ratio:.1f} x a parse ({parse:.1f} s), {peak:.0f} MB"
        )


if __name__ == "__main__":
    main()
