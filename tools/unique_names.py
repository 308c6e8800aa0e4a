#!/usr/bin/env python3
"""Fails if two source files define the same type, inline thing or function in the same namespace.

Modules cannot see each other's headers, so no compiler notices. The linker then keeps either one's code for
both, which breaks the program in ways that change from build to build.
"""
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

NAMESPACE = re.compile(r"namespace ?([\w:]*) ?\{")
TYPE = re.compile(r"(?:struct|class|enum(?: class)?) (?:alignas\(\d+\) )?(\w+)(?: final)? (?::[^;]*)?\{")
VARIABLE = re.compile(r"inline [^(=]*?(\w+)(?: =|\{)")
FUNCTION = re.compile(r"(?:inline|constexpr) [^(=]*?(\w+)\(([^)]*)")
WHOLE_HEADING = re.compile(r"\w[^(=]*[ &*](\w+)\(([^)=]*)\) \{")


def definitions_in(path: Path) -> Iterator[str]:
    namespaces: list[str] = []
    for line in path.read_text().splitlines():
        if opened := NAMESPACE.match(line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif all(namespaces):
            if named := TYPE.match(line) or VARIABLE.match(line):
                yield "::".join([*namespaces, named[1]])
            elif function := FUNCTION.match(line) or (WHOLE_HEADING.match(line) if namespaces else None):
                types = re.sub(r" ?\w+(?: = [^,]+)?(?=,|$)", "", function[2])
                yield "::".join([*namespaces, f"{function[1]}({types})"])


def main() -> int:
    files_of_name = defaultdict(set)
    for path in Path(sys.argv[1]).rglob("*"):
        if path.suffix in (".h", ".cpp"):
            for name in definitions_in(path):
                files_of_name[name].add(str(path))
    clashes = {name: files for name, files in files_of_name.items() if len(files) > 1}
    for name, files in sorted(clashes.items()):
        print(f"{name} is defined in {' and '.join(sorted(files))}; rename one")
    return 1 if clashes else 0


if __name__ == "__main__":
    sys.exit(main())
