"""Compiles HIP or OpenCL with the real Clang, apart from floatclean, and reads its code."""

import re
import subprocess
from pathlib import Path

# ROCm's float functions read an exponent with these two.
ONLY_FOR_AN_EXPONENT = {"v_cvt_f64_f32", "v_frexp_exp_i32_f64"}


def clang_command(source, rocm, flags):
    """`flags` may name the card as -arch=gfx90a."""
    arch = next((f[6:] for f in flags if f.startswith("-arch=")), "gfx1100")
    flags = [f for f in flags if not f.startswith("-arch=")]
    if Path(source).suffix == ".cl":
        target = ["-cl-std=CL1.2", "--target=amdgcn-amd-amdhsa", f"-mcpu={arch}"]
    else:
        wave = 64 if arch.startswith("gfx9") else 32
        target = ["-xhip", "--offload-device-only", f"--offload-arch={arch}"]
        target += [
            f"--rocm-path={rocm}",
            "--hip-version=5.2.0",
            f"-D__AMDGCN_WAVEFRONT_SIZE={wave}",
        ]
    libraries = f"--rocm-device-lib-path={rocm}/lib/amdgcn/bitcode"
    return ["clang", *target, libraries, "-O3", "-w", *flags, str(source)]


def opcodes_by_function(source, rocm, flags):
    command = [*clang_command(source, rocm, flags), "-S", "-o", "-"]
    pieces = re.split(
        r"^(\w+): *;", subprocess.check_output(command, text=True), flags=re.MULTILINE
    )
    return {
        name: re.findall(
            r"^\t([a-z]\w+?)(?:_e32|_e64)?\s", code.partition("\n.Lfunc_end")[0], re.MULTILINE
        )
        for name, code in zip(pieces[1::2], pieces[2::2])
    }


def has_fp64(opcodes):
    return any("_f64" in opcode and opcode not in ONLY_FOR_AN_EXPONENT for opcode in opcodes)


def lines_with_errors(source, rocm, flags):
    command = [*clang_command(source, rocm, flags), "-fsyntax-only", "-ferror-limit=0"]
    messages = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    return {int(line) for line in re.findall(r":(\d+):\d+: error", messages)}
