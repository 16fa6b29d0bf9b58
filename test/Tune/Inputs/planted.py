"""planted.py SEED GROUPS CULPRITS TUNE...: tunes a program whose best mix is known.

Each function has ten variables, each computed from earlier ones. A culprit is offset by 1e4 and
back, so float leaves it three digits. With up to 12 groups, all mixes of float and double are
priced; with more, the mix that has just the culprits in double.
"""

import itertools
import json
import random
import subprocess
import sys
from pathlib import Path

seed, size, count = map(int, sys.argv[1:4])
random.seed(seed)
culprits = set(random.sample(range(size), count))
per_function = 12 if size <= 12 else 10
variables, lines = [], ["#include <stdio.h>", "#include <stdlib.h>"]
for first in range(0, size, per_function):
    lines.append(f"__host__ __device__ float f{first}(float start) {{")
    members = range(first, min(first + per_function, size))
    for index in members:
        source = random.randrange(max(first, index - 3), index) if index > first else None
        trips = random.choice([2, 5, 20, 50])
        variables.append((source, trips))
        name = f"v{index}"
        lines.append(f"  double {name} = {'start' if source is None else f'v{source}'};")
        lines.append(f"  for (int k = 0; k < {trips}; ++k) {name} = {name} * 0.97 + 0.037;")
        if index in culprits:
            lines.append(f"  {name} = {name} + 1e4; {name} = {name} - 1e4;")
    lines += [f"  return {' + '.join(f'(float)v{index}' for index in members)};", "}"]
lines.append("int main(int, char **arguments) { for (int i = 1; i < 9; ++i) {")
for first in range(0, size, per_function):
    lines.append(f'  printf("f{first} %.9g\\n", f{first}(i * (float)atof(arguments[1])));')
Path("main.cu").write_text("\n".join([*lines, "} }", ""]))


def cost(wide):
    """Issue slots on sm_86, where FP64 arithmetic and conversions take 64."""
    slots = 0
    for index, (source, trips) in enumerate(variables):
        operations = trips + 2 * (index in culprits)
        slots += operations * (64 if index in wide else 1) + trips
        slots += 64 * ((index in wide) + ((index in wide) != (source in wide)))
    return slots


# C++11 rules out double-single.
build = "c++ -std=c++11 -x c++ -D__host__= -D__device__= main.cu -o app"
options = [f"--build={build}", "--run=./app 0.13", "--run=./app 0.17", "--tolerance=4e-6"]
output = subprocess.check_output([*sys.argv[4:], *options, "--arch=sm_86", "--format=json"])
result = json.loads(output)
wide_clusters = [group for group in result["groups"] if group["precision"] > 32]
wide = {int(name.split("::v")[1]) for group in wide_clusters for name in group["names"]}
free = set(range(size)) - culprits if size <= 12 else set()
subsets = (itertools.combinations(free, length) for length in range(len(free) + 1))
best = min(cost(culprits | set(more)) for more in itertools.chain(*subsets))
print(f"{result['runs']} runs; {cost(wide) / best:.3f} of the best; {len(wide)} wide")
assert culprits <= wide, culprits - wide
assert result["runs"] <= 120 and len(wide_clusters) <= 10
assert cost(wide) <= (1.1 if size <= 12 else 1.25) * best
