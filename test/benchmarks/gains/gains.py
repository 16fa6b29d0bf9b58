"""Compares the gains that `floatclean report` predicts with those that a GPU shows.

    gains.py prepare FOLDER LAUNCHES.json OUT --arch=sm_90    needs floatclean and nvcc
    gains.py measure OUT...                                   needs only the GPU's driver

LAUNCHES.json is a list with one object for each kernel:

    kernel, file        its name without parameters, and its unit under FOLDER
    grid, block         lists of up to three sizes
    arguments           an int, a float, {"type": "double|real", "value": X}, or a random buffer:
                        {"type": "float|double|int|real", "count": N, "range": [LOW, HIGH]}
    flags               for nvcc; paths are relative to FOLDER
    headers             that are to be fixed along with the file
    shared_bytes        dynamic shared memory
    trip_count          the real length of its loops, for --trip-count
    change              "fix" (the default); or another gain or change that `report` names, such as
                        "all_float" or "coalesce"; or "other_build", whose time `report` predicts
    changed_flags       that build it with any change but "fix"; a "real" buffer follows the change

FOLDER is only read: the fixes are applied to a copy.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from launcher import Device

TOLERANCE, LEAST_SHARE = 1.3, 0.9
TIME = "microseconds_per_million_threads"
RUNTIME_HEADERS = f"-I{Path(__file__).resolve().parent.parent.parent.parent / 'include'}"
REAL_AFTER = {"all_float": "float", "double_single": "pair"}

Launch = dict[str, Any]


def output_of(folder: Path, *words: str, worst_status: int = 0) -> str:
    done = subprocess.run(words, cwd=folder, capture_output=True, text=True, check=False)
    if not 0 <= done.returncode <= worst_status:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")
    return done.stdout + (done.stderr if words[0] == "nvcc" else "")


def report_on(folder: Path, launch: Launch, arch: str, flags: list[str]) -> Any:
    options = [f"--arch={arch}", f"--trip-count={launch.get('trip_count', 100)}", "--format=json"]
    report = output_of(folder, "floatclean", "report", launch["file"], *options, "--", *flags)
    (kernel,) = (
        k for k in json.loads(report)["kernels"] if k["name"].split("(")[0] == launch["kernel"]
    )
    return kernel


def predict(folder: Path, launch: Launch, arch: str) -> Launch:
    flags = launch.get("flags", [])
    kernel = report_on(folder, launch, arch, flags)
    gains = {each["change"]: each["gain"] for each in kernel["changes"]} | kernel["estimated_gain"]
    if launch["change"] == "other_build":
        other = report_on(folder, launch, arch, [*flags, *launch["changed_flags"]])
        gains["other_build"] = kernel[TIME] / other[TIME]
    return {"predicted": gains[launch["change"]], "bound": kernel["bound"]}


class Cubins:
    """Compiles each variant of a unit once."""

    def __init__(self, out: Path, arch: str) -> None:
        self.out, self.arch = out, arch
        self.built: dict[tuple[str, ...], tuple[str, dict[str, str]]] = {}

    def of(self, folder: Path, launch: Launch, flags: list[str]) -> dict[str, str]:
        key = (str(folder), launch["file"], *flags)
        if key not in self.built:
            cubin = f"{len(self.built)}.cubin"
            options = ["-cubin", f"-arch={self.arch}", "-Xptxas=-v", "-o", str(self.out / cubin)]
            log = output_of(folder, "nvcc", *options, *flags, launch["file"])
            symbols = re.findall(r"entry function '(\w+)'", log)
            names = output_of(folder, "c++filt", *symbols).splitlines()
            bare = (name.removeprefix("void ").split("(")[0] for name in names)
            self.built[key] = cubin, dict(zip(bare, symbols, strict=True))
        cubin, by_name = self.built[key]
        return {"cubin": cubin, "symbol": by_name[launch["kernel"]]}


def prepare(folder: Path, launches: list[Launch], out: Path, arch: str) -> None:
    out.mkdir(parents=True, exist_ok=True)
    cubins = Cubins(out.resolve(), arch)
    with tempfile.TemporaryDirectory() as scratch:
        fixed = Path(shutil.copytree(folder, f"{scratch}/fixed"))
        for launch in launches:
            flags = launch.get("flags", [])
            launch.setdefault("change", "fix")
            launch |= predict(folder, launch, arch)
            launch["before"] = cubins.of(folder, launch, flags)
            if launch["change"] == "fix":
                fix = [
                    "check",
                    launch["file"],
                    *launch.get("headers", []),
                    "--fix",
                    "--unsafe-fixes",
                    "--checks=fp64-*",
                ]
                output_of(fixed, "floatclean", *fix, "--", *flags, worst_status=1)
                launch["after"] = cubins.of(fixed, launch, flags)
            else:
                flags = [*flags, *launch["changed_flags"], RUNTIME_HEADERS]
                launch["after"] = cubins.of(folder, launch, flags)
    (out / "plan.json").write_text(json.dumps(launches, indent=1))


def measure(outs: list[Path]) -> bool:
    device = Device()
    print(f"{device.name}\n")
    print("| Kernel | Change | Bound by | Before, ms | Predicted | Measured | Off by |")
    print("|---|---|---|--:|--:|--:|--:|")
    close = []
    for out in outs:
        for launch in json.loads((out / "plan.json").read_text()):
            before, after = (
                device.milliseconds(out / build["cubin"], build["symbol"], launch, real)
                for build, real in [
                    (launch["before"], "double"),
                    (launch["after"], REAL_AFTER.get(launch["change"], "double")),
                ]
            )
            predicted, measured = launch["predicted"], before / after
            off = max(predicted / measured, measured / predicted)
            close.append(off <= TOLERANCE)
            print(
                f"| `{launch['kernel']}` | {launch['change']} | {launch['bound']} | {before:.3f} "
                f"| {predicted:.2f}× | {measured:.2f}× | {off:.2f} |",
                flush=True,
            )
    print(f"\n{sum(close)} of {len(close)} predictions are within {TOLERANCE}x")
    return sum(close) >= LEAST_SHARE * len(close)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    steps = parser.add_subparsers(dest="step", required=True)
    preparing = steps.add_parser("prepare")
    for name in ("folder", "launches", "out"):
        preparing.add_argument(name, type=Path)
    preparing.add_argument("--arch", help="default: that of the first GPU")
    steps.add_parser("measure").add_argument("outs", type=Path, nargs="+")
    args = parser.parse_args()
    if args.step == "prepare":
        launches = json.loads(args.launches.read_text())
        prepare(args.folder, launches, args.out, args.arch or Device().architecture)
    elif not measure(args.outs):
        sys.exit(f"that is less than {LEAST_SHARE:.0%}")


if __name__ == "__main__":
    main()
