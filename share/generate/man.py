"""Prints a man page with the part between its two marks written afresh from a program's --help.

Usage: man.py PAGE PROGRAM
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

BEGIN = '.\\" From here, scripts/reference writes this page.\n'
END = '.\\" Up to here.\n'


def help_of(*command: str) -> str:
    return subprocess.run([*command, "--help"], check=True, capture_output=True, text=True).stdout


def roff(text: str) -> str:
    """Hyphens and quotes must stay as a shell wants them."""
    text = text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq")
    return f"\\&{text}" if text.startswith(".") else text


def rows(text: str, heading: str) -> list[str]:
    """The indented lines under a heading."""
    found = re.search(rf"(?m)^{heading}.*:\n((?:  .*\n)+)", text)
    return found[1].splitlines() if found else []


def entries(lines: list[str]) -> Iterator[str]:
    for line in lines:
        entry = re.fullmatch(r"  (--\S+ \S+|\S+) +(\S.*)", line)
        if not entry:
            sys.exit(f"cannot read this line of --help: {line}")
        name, _, value = entry[1].partition(" ")
        yield ".TP"
        yield f"\\fB{roff(name)}\\fR" + (f" \\fI{roff(value)}\\fR" if value else "")
        yield roff(entry[2]) + ("" if entry[2].endswith("?") else ".")


def commands(program: str, overview: str) -> Iterator[str]:
    helps = [help_of(program, line.split()[0]) for line in rows(overview, "Commands")]
    options = [rows(text, "Options") for text in helps]
    shared = [line for line in options[0] if all(line in others for others in options)]
    yield ".SH OPTIONS\nEvery command takes these."
    yield from entries(shared)
    yield ".SH COMMANDS"
    for text, own in zip(helps, options):
        usage, summary = text.split("\n\n")[:2]
        yield f'.SS "{roff(usage.removeprefix("Usage: "))}"'
        yield roff(summary)
        yield from entries([line for line in own if line not in shared])


def sections(program: str) -> Iterator[str]:
    text = help_of(program)
    if rows(text, "Commands"):
        yield from commands(program, text)
    for heading in ("Workloads", "Options"):
        if rows(text, heading):
            yield f".SH {heading.upper()}"
            yield from entries(rows(text, heading))


if __name__ == "__main__":
    page = Path(sys.argv[1]).read_text("utf-8")
    written = "".join(f"{line}\n" for line in sections(sys.argv[2]))
    sys.stdout.write(page[: page.index(BEGIN)] + BEGIN + written + page[page.index(END) :])
