"""Times one kernel of a cubin through the CUDA driver, with random data for its arguments."""

import ctypes
import random
import statistics
from array import array
from ctypes import byref, c_double, c_float, c_int, c_int64, c_size_t, c_void_p
from pathlib import Path
from typing import Any

# A buffer repeats this many random numbers. It is prime, so rows do not repeat.
PATTERN_LENGTH = 1_000_003
WARM_UP_RUNS, TIMED_RUNS = 3, 15
CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76


def random_bytes(kind: str, count: int, low: float, high: float, seed: int) -> bytes:
    generator = random.Random(seed)
    values = [generator.uniform(low, high) for _ in range(count)]
    if kind == "int":
        return array("i", map(int, values)).tobytes()
    if kind == "pair":
        return array("f", (part for value in values for part in (value, 0))).tobytes()
    return array({"float": "f", "double": "d"}[kind], values).tobytes()


class Device:
    def __init__(self) -> None:
        self.driver = ctypes.CDLL("libcuda.so.1")
        self.call("cuInit", 0)
        context, major, minor = c_void_p(), c_int(), c_int()
        self.call("cuDevicePrimaryCtxRetain", byref(context), 0)
        self.call("cuCtxSetCurrent", context)
        name = ctypes.create_string_buffer(256)
        self.call("cuDeviceGetName", name, len(name), 0)
        self.call("cuDeviceGetAttribute", byref(major), CAPABILITY_MAJOR, 0)
        self.call("cuDeviceGetAttribute", byref(minor), CAPABILITY_MINOR, 0)
        self.name = name.value.decode()
        self.architecture = f"sm_{major.value}{minor.value}"

    def call(self, function: str, *arguments: object) -> None:
        if status := getattr(self.driver, function)(*arguments):
            raise RuntimeError(f"{function} failed with CUDA error {status}")

    def allocate(self, size: int) -> c_void_p:
        address = c_void_p()
        self.call("cuMemAlloc_v2", byref(address), c_size_t(size))
        return address

    def random_buffer(self, buffer: dict[str, Any], real: str, seed: int) -> tuple[c_void_p, int]:
        kind = real if buffer["type"] == "real" else buffer["type"]
        length = min(buffer["count"], PATTERN_LENGTH)
        low, high = buffer["range"]
        pattern = random_bytes(kind, length, low, high, seed)
        size = len(pattern) // length * buffer["count"]
        address = self.allocate(size)
        for offset in range(0, size, len(pattern)):
            part = c_size_t(min(len(pattern), size - offset))
            self.call("cuMemcpyHtoD_v2", c_void_p((address.value or 0) + offset), pattern, part)
        return address, size

    def milliseconds(self, cubin: Path, symbol: str, launch: dict[str, Any], real: str) -> float:
        """The median time of a launch. Each starts from the same data."""
        module, kernel, start, stop = c_void_p(), c_void_p(), c_void_p(), c_void_p()
        self.call("cuModuleLoad", byref(module), bytes(cubin))
        self.call("cuModuleGetFunction", byref(kernel), module, symbol.encode())
        self.call("cuEventCreate", byref(start), 0)
        self.call("cuEventCreate", byref(stop), 0)

        values: list[c_void_p | c_int64 | c_float | c_double] = []
        buffers = []
        for seed, argument in enumerate(launch["arguments"]):
            if isinstance(argument, dict) and "value" in argument:
                kind = real if argument["type"] == "real" else argument["type"]
                values.append((c_float if kind == "float" else c_double)(argument["value"]))
            elif isinstance(argument, dict):
                original, size = self.random_buffer(argument, real, seed)
                working = self.allocate(size)
                buffers.append((working, original, c_size_t(size)))
                values.append(working)
            else:
                # The driver reads as many of an integer's bytes as the kernel takes.
                values.append(c_int64(argument) if isinstance(argument, int) else c_float(argument))
        pointers = (c_void_p * len(values))(*map(ctypes.addressof, values))
        shape = [size for key in ("grid", "block") for size in [*launch[key], 1, 1][:3]]
        shared = launch.get("shared_bytes", 0)

        times = []
        for _ in range(WARM_UP_RUNS + TIMED_RUNS):
            for working, original, length in buffers:
                self.call("cuMemcpyDtoD_v2", working, original, length)
            self.call("cuEventRecord", start, None)
            self.call("cuLaunchKernel", kernel, *shape, shared, None, pointers, None)
            self.call("cuEventRecord", stop, None)
            self.call("cuEventSynchronize", stop)
            elapsed = c_float()
            self.call("cuEventElapsedTime", byref(elapsed), start, stop)
            times.append(elapsed.value)

        for working, original, _ in buffers:
            self.call("cuMemFree_v2", working)
            self.call("cuMemFree_v2", original)
        self.call("cuModuleUnload", module)
        return statistics.median(times[WARM_UP_RUNS:])
