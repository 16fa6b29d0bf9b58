#!/usr/bin/env python3
"""Migrates generated programs, and runs them at each precision against the original.

Usage: differential.py FOLDER SEED PROGRAMS

Each program has many chains. A chain hands a few numbers from array to array, each time in another
way: as bytes, through a pool, a struct, a file or text. Some arrays must stay double, so every way
meets every mix of types. All builds run under AddressSanitizer. Needs floatclean and g++ on PATH.
"""

import math
import random
import re
import struct
import subprocess
import sys
from pathlib import Path

CHAINS = 12
TOLERANCE = {64: 0.0, 48: 1e-11, 32: 1e-4}
HEAD = """\
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <vector>
typedef double real;
const int n = 6;
"""

# In each template, `@` is a number that no other use has, and `T` is `double` or `real`. A pair is
# what stands before the chain's function, and what stands in it.
ALLOCATIONS = [
    ("", "T B[n];"),
    ("", "static T B[n];"),
    ("", "T *B = (T *)malloc(n * sizeof(T));"),
    ("", "T *B = (T *)malloc(n * 8);"),
    ("", "T *B = (T *)calloc(n, sizeof *B);"),
    ("", "T *B = new T[n];"),
    ("", "std::vector<T> v@(n);\nT *B = v@.data();"),
    ("", "size_t bytes@ = n * sizeof(T);\nT *B = (T *)malloc(bytes@);"),
    ("static void *get@(size_t s) { return malloc(s); }", "T *B = (T *)get@(n * sizeof(T));"),
    (
        "static char *get@(size_t s) { return (char *)malloc(s); }",
        "T *B = (T *)get@(n * sizeof(T));",
    ),
    ("", "char *raw@ = new char[n * sizeof(T)];\nT *B = (T *)raw@;"),
    ("", "std::vector<char> raw@(n * sizeof(T));\nT *B = (T *)&raw@[0];"),
    ("", "alignas(8) char raw@[n * sizeof(T)];\nT *B = reinterpret_cast<T *>(raw@);"),
    ("struct Pair@ { T x, y; };", "T *B = (T *)malloc(n / 2 * sizeof(Pair@));"),
    ("struct Row@ { T x; int i, j; };", "T *B = (T *)malloc(n / 2 * sizeof(Row@));"),
    (
        "",
        (
            "char *raw@ = (char *)malloc(n * sizeof(T) + 15);\n"
            "T *B = (T *)(((uintptr_t)raw@ + 15) & ~(uintptr_t)15);"
        ),
    ),
    (
        "",
        (
            "char *pool@ = (char *)malloc(n * sizeof(long) + n * sizeof(T));\n"
            "long *ids@ = (long *)pool@;\nids@[n - 1] = 1;\n"
            "T *B = (T *)(pool@ + n * sizeof(long));"
        ),
    ),
    (
        (
            "struct Pool@ { char *next; };\n"
            "static void *take@(Pool@ &p, size_t s) { void *at = p.next; p.next += s; return at; }"
        ),
        (
            "Pool@ pool@{(char *)malloc(2 * n * sizeof(T))};\n"
            "T *spare@ = (T *)take@(pool@, n * sizeof(T));\n"
            "T *B = (T *)take@(pool@, n * sizeof(T));\nspare@[n - 1] = 1;"
        ),
    ),
]

EACH = "for (int i = 0; i < n; ++i) "
MOVES = [
    ("", EACH + "B[i] = A[i];"),
    ("", "memcpy(B, A, n * sizeof(T));"),
    ("", "memcpy(B, A, n * sizeof A[0]);"),
    ("", "memcpy(B, A, 48);"),
    (
        "static void copy@(void *to, void *from, int wide) { memcpy(to, from, n * (wide ? 8 : 4)); }",
        "copy@(B, A, 1);",
    ),
    (
        "static void copy@(void *to, void *from, int width) { memcpy(to, from, n * width); }",
        "int width@ = 8;\ncopy@(B, A, width@);",
    ),
    (
        "static void copy@(void *to, const void *from, size_t s) { memcpy(to, from, s); }",
        "copy@(B, A, n * sizeof(T));",
    ),
    (
        "static void copy@(char *to, const char *from, size_t s) { memcpy(to, from, s); }",
        "copy@((char *)B, (char *)A, n * sizeof(T));",
    ),
    (
        "static void copy@(char *to, const char *from, size_t s) { while (s--) *to++ = *from++; }",
        "copy@((char *)B, (char *)A, n * sizeof(T));",
    ),
    (
        (
            "static void copy@(const char *what, void *to, void *from, size_t s) {\n"
            '  if (strcmp(what, "skip")) memcpy(to, from, s);\n}'
        ),
        (
            'const char *label@ = "copy";\nvoid *from@ = A, *to@ = B;\n'
            "copy@(label@, to@, from@, n * sizeof(T));"
        ),
    ),
    (
        "",
        "char wire@[n * sizeof(T)];\nmemcpy(wire@, A, sizeof wire@);\nmemcpy(B, wire@, sizeof wire@);",
    ),
    (
        "",
        "std::vector<unsigned char> wire@(n * sizeof(T));\n"
        "memcpy(wire@.data(), A, n * sizeof(T));\n" + EACH + "B[i] = ((T *)wire@.data())[i];",
    ),
    ("struct Box@ { void *data; };", "Box@ box@{A};\n" + EACH + "B[i] = ((T *)box@.data)[i];"),
    (
        (
            "static void *held@;\nstatic void put@(void *p) { held@ = p; }\n"
            "static void *get@x() { return held@; }"
        ),
        "put@(A);\nT *got@ = (T *)get@x();\n" + EACH + "B[i] = got@[i];",
    ),
    ("", "uintptr_t address@ = (uintptr_t)A;\n" + EACH + "B[i] = ((T *)address@)[i];"),
    (
        "static T at@(const char *p, size_t pitch, int i) { return *(const T *)(p + i * pitch); }",
        EACH + "B[i] = at@((const char *)A, sizeof(T), i);",
    ),
    ("", EACH + "B[i] = *(T *)((char *)A + 8 * i);"),
    ("", "char *p@ = (char *)A;\n" + EACH + "B[i] = *(T *)p@, p@ += 8;"),
    ("", "char *p@ = (char *)A;\n" + EACH + "B[i] = *(T *)&p@[i * sizeof(T)];"),
    (
        "struct Two@ { T x, y; };",
        "void *any@ = A;\nTwo@ *two@ = (Two@ *)any@;\n"
        + EACH
        + "B[i] = i % 2 ? two@[i / 2].y : two@[i / 2].x;",
    ),
    (
        (
            "struct Two@ { T x; T y; }; // floatclean: keep\n"
            "static T part@(void *p, int i) { return i % 2 ? ((Two@ *)p)[i / 2].y : ((Two@ *)p)[i / 2].x; }"
        ),
        EACH + "B[i] = part@(A, i);",
    ),
    (
        "",
        "void *any@ = A;\n"
        + EACH
        + "{ long bits = ((long *)any@)[i]; memcpy(&B[i], &bits, sizeof bits); }",
    ),
    (
        "struct Atom@ { int id, kind; T x; };",
        "char *out@ = (char *)calloc(n, sizeof(Atom@)), *in@ = (char *)calloc(n, sizeof(Atom@));\n"
        "T *x@ = (T *)((int *)out@ + 2 * n), *y@ = (T *)((int *)in@ + 2 * n);\n"
        + EACH
        + "x@[i] = A[i];\nmemcpy(in@, out@, n * sizeof(Atom@));\n"
        + EACH
        + "B[i] = y@[i];",
    ),
    (
        "struct Cell@ { long id; T x; };",
        "Cell@ cells@[n], copies@[n];\n"
        + EACH
        + "cells@[i] = {i, A[i]};\nmemcpy(copies@, cells@, sizeof cells@);\n"
        + EACH
        + "B[i] = copies@[i].x;",
    ),
    (
        "static void unpack@(char *p, T *to) { " + EACH + "to[i] = ((T *)p)[i]; }",
        "void (*f@)(char *, T *) = unpack@;\nf@((char *)A, B);",
    ),
    (
        "",
        (
            'FILE *f@ = fopen("@.bin", "w+b");\nfwrite(A, sizeof(T), n, f@);\nrewind(f@);\n'
            "if (fread(B, sizeof(T), n, f@) != n) abort();\nfclose(f@);"
        ),
    ),
    (
        "",
        (
            'FILE *f@ = fopen("@.bin", "w+b");\nfwrite(A, 1, n * sizeof *A, f@);\n'
            "long count@ = ftell(f@) / sizeof(T);\nrewind(f@);\n"
            "if (fread(B, sizeof *B, count@, f@) != n) abort();\nfclose(f@);"
        ),
    ),
    (
        "",
        'std::ofstream("@.bin").write((const char *)A, n * sizeof(T));\n' + EACH + "B[i] = A[i];",
    ),
    (
        "",
        'FILE *f@ = fopen("@.bin", "wb");\nlong size@ = n * sizeof(T);\n'
        "fwrite(&size@, sizeof size@, 1, f@);\nfwrite(A, 1, size@, f@);\nfclose(f@);\n"
        + EACH
        + "B[i] = A[i];",
    ),
    (
        '#define FORMAT@ "%le"',
        EACH
        + '{ char text[40]; snprintf(text, 40, "%.17g", A[i]); sscanf(text, FORMAT@, &B[i]); }\n'
        'printf(FORMAT@ "\\n", 1e-20);',
    ),
    (
        "",
        "long id@ = 20000001, back@;\nT cargo@[2] = {A[0], 0};\ncargo@[1] = id@;\n"
        'back@ = (long)cargo@[1];\nprintf("id%ld\\n", back@);\n' + EACH + "B[i] = A[i];",
    ),
]

KEEPS = [
    "T *kept@ = B; // floatclean: keep\nkept@[0] = B[0];",
    'printf("%d\\n", ((unsigned char *)B)[sizeof B[0] - 1] >= 128);',
]
USE = (
    "__host__ __device__ void work@(T *p) { " + EACH + "p[i] = p[i] * 0.9 + 0.1 * i; }",
    "work@(B);",
)


class Program:
    def __init__(self, rng):
        self.rng, self.count, self.before, self.arrays = rng, 0, [], []

    def fill(self, template, source, target):
        self.count += 1
        words = {"A": source, "B": target}

        def word(match):
            return words.get(match[0]) or self.rng.choice(["double", "real"])

        outside, inside = (
            re.sub(r"\b[ABT]\b", word, part).replace("@", str(self.count)) for part in template
        )
        self.before.append(outside)
        return inside

    def chain(self, index):
        body, source = [], ""
        for step in range(self.rng.randint(2, 3)):
            target = f"array{index}_{step}"
            self.arrays.append(target)
            move = self.rng.choice(MOVES) if source else ("", EACH + "B[i] = 1.0 / (i + 3);")
            parts = [self.rng.choice(ALLOCATIONS), move, USE]
            if self.rng.random() < 0.2:
                parts.append(("", self.rng.choice(KEEPS)))
            body += [self.fill(part, source, target) for part in parts]
            source = target
        body.append(EACH + f'printf("{index}: %.17g\\n", {source}[i]);')
        return "\n".join([f"static void chain{index}() {{", *body, "}"])

    def text(self):
        chains = [self.chain(index) for index in range(CHAINS)]
        calls = " ".join(f"chain{index}();" for index in range(CHAINS))
        return "\n".join([HEAD, *filter(None, self.before), *chains, f"int main() {{ {calls} }}\n"])


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{folder}: {' '.join(command)}\n{done.stdout[-2000:]}{done.stderr[:3000]}")
    return done


def results(folder, *flags):
    """The words that the program prints, then the contents of its files."""
    plain = ["-D__host__=", "-D__device__=", "-x", "c++"]
    run(folder, "g++", "-w", "-fsanitize=address", *plain, *flags, "k.cu", "-o", "program")
    words = run(folder, "env", "ASAN_OPTIONS=detect_leaks=0", "./program").stdout.split()
    for file in sorted(folder.glob("*.bin")):
        words += [file.name, *(repr(x) for (x,) in struct.iter_unpack("d", file.read_bytes()))]
        file.unlink()
    return words


def agree(old, new, tolerance):
    try:
        return math.isclose(float(old), float(new), rel_tol=tolerance)
    except ValueError:
        return old == new


def compare(folder, wanted, bits):
    got = results(folder, f"-DFLOAT_PRECISION={bits}")
    wrong = [i for i, pair in enumerate(zip(wanted, got)) if not agree(*pair, TOLERANCE[bits])]
    if wrong or len(got) != len(wanted):
        at = slice(max(0, wrong[0] - 1), wrong[0] + 1) if wrong else slice(-3, None)
        sys.exit(f"{folder} at {bits}: wanted {wanted[at]}, got {got[at]}")


def migrate(folder, *options):
    """Also checks that a second run, without the choices, changes nothing."""
    command = ["floatclean", "migrate", "--cuda-path=none", "--allow-dirty", "-j1"]
    run(folder, *command, "--write", *options)
    again = run(folder, *command, options[0])
    if "Nothing to change" not in again.stderr:
        sys.exit(f"{folder}: a second run changes it\n{again.stdout}")


def main(root, seed, count):
    arrays = changed = 0
    for index in range(count):
        rng = random.Random(f"{seed}/{index}")
        folder = root / f"{seed}-{index}"
        folder.mkdir(parents=True)
        program = Program(rng)
        (folder / "k.cu").write_text(program.text())
        wanted = results(folder)

        has_class = index % 2 == 1
        to = "--to=double-single" if has_class else "--to=typedef"
        migrate(folder, to)
        for bits in (48, 32) if has_class else (64, 32):
            compare(folder, wanted, bits)
        arrays += len(program.arrays)
        changed += len(re.findall(r"void work\d+\((?:FLOAT|real) ", (folder / "k.cu").read_text()))

        migrate(folder, to, "--keep=" + ",".join(rng.sample(program.arrays, 4)))
        compare(folder, wanted, 48 if has_class else 32)
    print(f"{count} programs agree; {changed} of {arrays} arrays changed")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
