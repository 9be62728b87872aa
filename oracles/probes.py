#!/usr/bin/env python3
"""Run a dump program on small edge cases and show each token with its text.

With no dump program, only write the cases and print their paths.
"""

import argparse
import subprocess
from pathlib import Path

from probe_cases import CASES


def write_cases(language: str, directory: Path) -> list[Path]:
    directory.mkdir(parents=True, exist_ok=True)
    paths = []
    for number, case in CASES[language].items():
        path = directory / f"{number:02}.{language}"
        path.write_bytes(case if isinstance(case, bytes) else case.encode())
        paths.append(path)
    return paths


def describe_token(line: str, source: bytes) -> str:
    """Turn a line of a dump into NAME'text', or NAME@offset if empty; `~` marks hidden."""
    name, start, end, *hidden = line.split("\t")
    text = source[int(start) : int(end)].decode(errors="replace")
    return ("~" if hidden else "") + name + (repr(text) if text else f"@{start}")


def describe_file(dump: str) -> str:
    """Put one file's dump, from its path on, on one line."""
    name, *lines = dump.rstrip("\n").split("\n")
    path = Path(name)
    source = path.read_bytes()
    results = [describe_token(line, source) if "\t" in line else line for line in lines]
    return " ".join([path.stem, repr(source.decode(errors="replace")[:60]), "=>", *results])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=CASES)
    parser.add_argument("directory", type=Path, help="where the cases are written")
    parser.add_argument("command", nargs=argparse.REMAINDER, help="the dump program, if any")
    args = parser.parse_args()

    paths = write_cases(args.language, args.directory)
    if not args.command:
        print(*paths, sep="\n")
        return
    # One Groovy case fails --check by design, so only a lack of output counts as failure.
    run = subprocess.run([*args.command, "--check", *paths], stdout=subprocess.PIPE, check=False)
    dumps = ("\n" + run.stdout.decode()).split("\n# ")[1:]
    if len(dumps) != len(paths):
        parser.exit(1, f"{args.command[0]} dumped {len(dumps)} of {len(paths)} cases\n")
    for dump in dumps:
        print(describe_file(dump))


if __name__ == "__main__":
    main()
