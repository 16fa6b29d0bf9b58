"""Migrates random kernels and runs both versions on the host, thread by thread.

The kernels mix adjacent accesses with what makes moving them wrong: overlapping pointers,
changing indices, early returns and helpers with side effects.
"""

import argparse
import random
import subprocess
import sys
from pathlib import Path

PRELUDE = """\
#ifndef __CUDACC__
#include <cstdio>
#define __global__
#define __device__
struct { unsigned x; } threadIdx;
#endif
__device__ unsigned bump(unsigned *p, int i) { return ++p[i]; }
__device__ int twice(int i) { return 2 * i; }
"""

MAIN = """\
#ifndef __CUDACC__
int main() {
  for (auto kernel : {KERNELS}) {
    unsigned hash = 0;
    for (int shift = 0; shift < 12; ++shift) {
      unsigned shared[256], own[256];
      for (unsigned i = 0; i < 256; ++i)
        shared[i] = own[i] = i * 2654435761u >> 7;
      for (threadIdx.x = 0; threadIdx.x < 4; ++threadIdx.x)
        kernel(shared + 16, shared + 14 + shift % 6, own + 16, shift % 4 * 2);
      for (unsigned i = 0; i < 256; ++i)
        hash = hash * 31 + shared[i] * 7 + own[i];
    }
    std::printf("%u\\n", hash);
  }
}
#endif
"""


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)

    def element(self, offset: object) -> str:
        base = self.random.choice(["i", "i", "i", "j", "i + n", "twice(j)", "i + (a[0] & 4)"])
        return f"{self.random.choice('aabbccc')}[{base} + {offset}]"

    def noise(self) -> str:
        element = self.element(self.random.randrange(5))
        return self.random.choice(
            [
                f"s += {element};",
                f"{element} = s;",
                f"if (s & 1) {element} ^= s;",
                f"s += bump({self.random.choice('abc')}, i + {self.random.randrange(4)});",
                "if (s % 7 == 0) return;",
                "if (s & 2) j = 4;",
                "i ^= 4;",
                "++j;",
                "s = s * 5 + 1;",
            ]
        )

    def run(self) -> list[str]:
        count = self.random.choice([2, 2, 4, 4, 5])
        first, second = self.element("@"), self.element("@")
        form = self.random.choice(
            [
                f"s = s * 3 + {first};",
                f"{first} = s++;",
                f"{first} += s;",
                f"{first} = {second} * 3 + s;",
                f"s ^= {first} = s + {second};",
            ]
        )
        if self.random.random() < 0.4:
            extra = self.noise() if self.random.random() < 0.3 else ""
            return [f"for (int k = 0; k < {count}; ++k) {{ {form.replace('@', 'k')} {extra} }}"]
        offsets = list(range(count))
        if self.random.random() < 0.3:
            self.random.shuffle(offsets)
        return [form.replace("@", str(offset)) for offset in offsets]

    def block(self) -> list[str]:
        """Interleaves runs and noise, each in its own order."""
        parts = [self.run() for _ in range(self.random.randint(1, 2))]
        parts += [[self.noise()] for _ in range(self.random.randint(0, 2))]
        lines = []
        while parts := [part for part in parts if part]:
            lines.append(self.random.choice(parts).pop(0))
        head = self.random.choice(["", "", "if (n)", "for (int r = 0; r < n; r += 4, i ^= 8)"])
        return [head, "{", *lines, "}"] if len(lines) > 1 else [head, *lines]

    def kernel(self, name: str) -> str:
        lines = [line for _ in range(self.random.randint(1, 2)) for line in self.block() if line]
        return "\n  ".join(
            [
                f"__global__ void {name}(unsigned *a, unsigned *b, unsigned *__restrict__ c, int n) {{",
                "int i = 4 * threadIdx.x, j = 8 * threadIdx.x;",
                "unsigned s = threadIdx.x;",
                *lines,
                "c[200 + threadIdx.x] = s + i + j;\n}\n",
            ]
        )


def run_on_host(source: Path) -> list[str]:
    program = source.with_suffix("")
    command = ["c++", "-w", "-include", "initializer_list", "-x", "c++", source, "-o", program]
    subprocess.run(command, check=True)
    return subprocess.check_output([program], text=True).split()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--kernels", type=int, required=True)
    arguments = parser.parse_args()
    generator = Generator(arguments.seed)
    names = [f"kernel{number}" for number in range(arguments.kernels)]
    source = arguments.folder.resolve() / "kernels.cu"
    kernels = "".join(generator.kernel(name) for name in names)
    source.write_text(PRELUDE + kernels + MAIN.replace("KERNELS", ", ".join(names)))

    before = run_on_host(source)
    migrate = ["floatclean", "migrate", "--to=vector-loads", "--write", "--allow-dirty"]
    subprocess.run([*migrate, "--cuda-path=none", source], check=True, stdout=subprocess.DEVNULL)
    after = run_on_host(source)

    packs = source.read_text().count("floatclean::")
    changed = [name for name, old, new in zip(names, before, after, strict=True) if old != new]
    print(f"{packs} uses of the runtime header; results changed in {changed or 'no kernel'}")
    return 1 if changed or packs < len(names) / 2 else 0


if __name__ == "__main__":
    sys.exit(main())
