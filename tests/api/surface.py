#!/usr/bin/env python3
"""Holds the stable C API to the list in surface.txt, which only grows.

A line of the list is a function's type, a typedef, a constant's value, a struct's size, or a
member's offset and type. Sizes and offsets are in bytes, and the same on x86-64 and aarch64.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

HERE = Path(__file__).resolve().parent
UMBRELLA = "#include <islesim/islesim.h>\n"
NAME = r"[A-Za-z_]\w*"


def output_of(*command: str, given: str = "") -> str:
    return subprocess.check_output(command, input=given, text=True)


def stable_text(include: str) -> str:
    """The stable headers, preprocessed, without the system's."""
    kept, ours = [], False
    expanded = output_of("cc", "-std=c17", "-I", include, "-xc", "-E", "-", given=UMBRELLA)
    for line in expanded.splitlines():
        if not line.startswith("#"):
            kept += [line] if ours else []
        elif line.startswith("# "):
            ours = bool(re.search(r'/islesim/(inspect/)?\w+\.h"', line))
    text = re.sub(r"__attribute__\(\(.*?\)\)\)", "", " ".join(kept))
    return re.sub(r"\b_Bool\b", "bool", " ".join(text.split()))


def split(text: str, separator: str) -> Iterator[str]:
    """Splits where no bracket is open."""
    depth = start = 0
    for at, letter in enumerate(text + separator):
        depth += (letter in "({") - (letter in ")}")
        if letter == separator and depth == 0:
            if text[start:at].strip():
                yield text[start:at].strip()
            start = at + 1


def without_parameter_names(declaration: str) -> str:
    return re.sub(rf"(?<=\w) {NAME}(?=[,)])|(?<=[^(]\*){NAME}(?=[,)])", "", declaration)


def members(body: str) -> Iterator[tuple[str, str]]:
    """Names and types."""
    for declaration in split(body, ";"):
        pointer = re.search(rf"\(\*({NAME})\)", declaration)
        if pointer:
            yield pointer[1], without_parameter_names(declaration.replace(pointer[0], "(*)"))
            continue
        base = re.match(rf"(const )?{NAME}", declaration)
        assert base, declaration
        for declarator in split(declaration[base.end() :], ","):
            parts = re.fullmatch(rf"(.*?)\b({NAME})((?:\[\w+\])*)", declarator)
            assert parts, declaration
            yield parts[2], f"{base[0]} {parts[1]}".strip() + parts[3]


def facts(statement: str) -> Iterator[tuple[str, str]]:
    """Lines of the list, each with a C expression for the number in it."""
    compound = re.fullmatch(rf"(?:typedef )?(struct|enum) ?({NAME})? ?\{{(.*)\}}.*", statement)
    if not compound:
        label = "" if statement.startswith("typedef") else "function "
        yield label + without_parameter_names(statement), "0"
    elif compound[1] == "enum":
        for constant in split(compound[3], ","):
            yield f"constant {constant.split()[0]} %ld", constant.split()[0]
    else:
        name, listed = compound[2], list(members(compound[3]))
        yield f"{'sized' if listed[0][0] == 'size' else 'fixed'} {name} %ld", f"sizeof({name})"
        for member, kind in listed:
            yield f"member {name}.{member} %ld {kind}", f"offsetof({name}, {member})"


def surface(include: str) -> list[str]:
    prints = [
        f'printf("{line}\\n", (long)({number}));'
        for statement in split(stable_text(include), ";")
        for line, number in facts(statement)
    ]
    program = UMBRELLA + "#include <stdio.h>\nint main(void) {\n" + "\n".join(prints) + "\n}\n"
    with tempfile.TemporaryDirectory() as folder:
        output_of("cc", "-w", "-I", include, "-xc", "-", "-o", f"{folder}/measure", given=program)
        return output_of(f"{folder}/measure").splitlines()


def sizes(lines: list[str], kind: str) -> dict[str, int]:
    return {words[1]: int(words[2]) for words in map(str.split, lines) if words[0] == kind}


def breaks(locked: list[str], present: list[str]) -> Iterator[str]:
    """What would break a program that was compiled against the locked surface."""
    growable, fixed = sizes(locked, "sized"), sizes(locked, "fixed")
    for line in locked:
        if line not in present and not line.startswith("sized "):
            yield f"changed or gone: {line}"
    for line in present:
        if line.startswith("member ") and line not in locked:
            owner, offset = line.split()[1].split(".")[0], int(line.split()[2])
            # In the padding at the end, `size` could not tell whether a program knows of it.
            if owner in fixed or offset < growable.get(owner, 0):
                yield f"within the bytes of the older struct: {line}"


def export_faults(library: str, present: list[str]) -> Iterator[str]:
    declared = set(re.findall(rf"^function [^(]*\b({NAME})\(", "\n".join(present), re.M))
    symbols = output_of("nm", "--dynamic", "--defined-only", library).split()
    exported = {name.split("@")[0] for name in symbols if re.match("sim_(?!inspect_)", name)}
    yield from (f"not exported: {name}" for name in sorted(declared - exported))
    yield from (f"in no stable header: {name}" for name in sorted(exported - declared))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--add", action="store_true", help="list what is new, if nothing breaks")
    parser.add_argument("--include", default=str(HERE.parents[1] / "libsim/include"))
    parser.add_argument("--library", help="a libislesim.so, whose exports must match")
    options = parser.parse_args()
    listing = HERE / "surface.txt"
    locked, present = listing.read_text().splitlines(), surface(options.include)
    faults = list(breaks(locked, present))
    if options.library:
        faults += export_faults(options.library, present)
    if options.add and not faults:
        listing.write_text("\n".join(present) + "\n")
    elif not options.add:
        faults += [f"new, so run {__file__} --add: {it}" for it in present if it not in locked]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
