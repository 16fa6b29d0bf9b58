#!/usr/bin/env python3
"""Fails when a library includes or links one that it must not.

lib/CMakeLists.txt gives the order of the libraries, and each library's own CMakeLists.txt
what it links. A file may include the public headers of its library and of what that links,
directly or not, and the private headers of its own folders.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# A vendor's folder holds all that knows its tools and its machine code.
VENDOR_FOLDERS = ["Amd", "Nvidia"]
# These are slow to compile, and so are only for libraries that declare USES_AST.
TREE_HEADERS = ("clang/AST/", "clang/Sema/", "clang/Frontend/")


class Library(NamedTuple):
    links: list[str]
    uses_ast: bool


def read_libraries(root: Path) -> dict[str, Library]:
    """In their order."""
    libraries = {}
    for name in re.findall(r"add_subdirectory\((\w+)\)", (root / "lib/CMakeLists.txt").read_text()):
        text = (root / "lib" / name / "CMakeLists.txt").read_text()
        words = text.partition("floatclean_add_library(")[2].partition(")")[0]
        links = words.partition("LINK")[2].partition("SOURCES")[0].split()
        libraries[name] = Library(links, "USES_AST" in words)
    return libraries


def include_fault(header: str, file: Path, library: Library, visible: set[str]) -> str | None:
    parts = Path(header).parts
    if parts[0] == "floatclean" and len(parts) > 2 and parts[1] not in visible:
        return f"it does not link {parts[1]}"
    if ".." in parts:
        return "that is private to another folder"
    for vendor in VENDOR_FOLDERS:
        if vendor in parts and vendor not in file.parts:
            return f"only the {vendor} back end may know it"
    if header.startswith(TREE_HEADERS) and not library.uses_ast:
        return "it does not declare USES_AST"
    return None


def sources_of(root: Path, name: str) -> Iterator[Path]:
    for folder in (root / "lib" / name, root / "include/floatclean" / name):
        for file in sorted([*folder.rglob("*.h"), *folder.rglob("*.cpp")]):
            # The front end's headers/ is code for CUDA, not for this program.
            if "headers" not in file.relative_to(folder).parts:
                yield file.relative_to(root)


def find_faults(root: Path) -> Iterator[str]:
    visible: dict[str, set[str]] = {}
    for name, library in read_libraries(root).items():
        below = {name}
        for link in library.links:
            if link not in visible:
                yield f"lib/{name}/CMakeLists.txt: {name} must not link {link}, which comes later"
            below |= visible.get(link, set())
        visible[name] = below
        for file in sources_of(root, name):
            for number, line in enumerate((root / file).read_text().splitlines(), 1):
                include = re.match(r'\s*#\s*include\s*["<]([^">]+)', line)
                if include and (fault := include_fault(include[1], file, library, below)):
                    yield f"{file}:{number}: {name} must not include {include[1]}: {fault}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", nargs="?", type=Path, default=Path(__file__).parent.parent)
    faults = list(find_faults(parser.parse_args().root))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
