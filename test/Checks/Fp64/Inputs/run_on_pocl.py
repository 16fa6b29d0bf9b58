"""Usage: run_on_pocl.py SCRATCH_FOLDER"""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pyopencl as cl

ANYWHERE = [
    "x * 0.1 + y",
    "1.0 / (x + 2.5)",
    "sin(x * M_PI) * M_SQRT2",
    "sqrt(x * x + 1e-3)",
    "exp(-0.5 * x * y) / n",
    "n / 3.0",
    "x > 0.25 ? 0.7 * y : y / 0.3",
    "log(1.5 + fabs(x))",
    "pow(x + 1.0, 2.0)",
    "HALF * x * (real)y * 0.3",
]
ONLY_WITHOUT_FP64 = [
    "fmax(x, 0.5)",
    "clamp(x * 3, 0.2, 1.7)",
    "mix(x, y, 0.3)",
    "pow(fmin(x, 0.8), 1.5)",
    "((float4)(x, y, x, y) * 0.1).y",
]
COUNT = 4096


def program(expressions):
    lines = ["typedef float real;", "#define HALF 0.5"]
    for index, expression in enumerate(expressions):
        lines.append(
            f"kernel void k{index}(global float *p, int n) {{ size_t i = get_global_id(0); "
            f"float x = p[i], y = p[i + {COUNT}]; p[i] = {expression}; }}"
        )
    return "\n".join(lines) + "\n"


def results(queue, text, options):
    inputs = np.random.default_rng(1).random(2 * COUNT, dtype=np.float32)
    for kernel in sorted(cl.Program(queue.context, text).build(options).all_kernels(), key=name_of):
        data = inputs.copy()
        buffer = cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=data)
        kernel(queue, (COUNT,), None, buffer, np.int32(7))
        cl.enqueue_copy(queue, data, buffer)
        yield data[:COUNT]


def name_of(kernel):
    return kernel.function_name


def main(scratch):
    queue = cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))
    assert queue.device.double_fp_config
    source = Path(scratch, "kernels.cl")
    source.parent.mkdir(parents=True, exist_ok=True)
    for expressions, options in (
        (ANYWHERE, []),
        (ONLY_WITHOUT_FP64, ["-cl-single-precision-constant"]),
    ):
        source.write_text(original := program(expressions))
        subprocess.run(
            ["floatclean", "check", "--strict", "--fix", "--unsafe-fixes", source], check=True
        )
        fixed = source.read_text()
        assert all(expression + ";" not in fixed for expression in expressions), fixed
        before, after = list(results(queue, original, options)), list(results(queue, fixed, []))
        assert len(before) == len(after) == len(expressions)
        for old, new in zip(before, after):
            np.testing.assert_allclose(new, old, rtol=1e-6, atol=1e-6)


if __name__ == "__main__":
    main(*sys.argv[1:])
