#!/usr/bin/env python3
"""Print the tokens that CPython's tokenize module finds, with byte offsets.

Usage: dump_python.py [--check] [FILE...]   (no FILE: one path a line on stdin)

For each file: `# PATH`, then `NAME<TAB>start<TAB>end` per token. If tokenize
raises, the tokens that it gave come between a `! message` line and a `...`
line. Names are exact types; ENCODING is left out. Offsets count
bytes of the file as stored. Positions past the end of the text are clamped to
it, so a NEWLINE supplied for an unterminated last line has zero width.

--check reports on stderr every token whose span is out of order or does not
slice to its text, and every gap that holds more than white space.
"""

import codecs
import io
import re
import sys
import tokenize
import warnings
from collections.abc import Iterator
from typing import NamedTuple

GAP = re.compile(rb"(?:[ \t\f]|\\\r?\n)*")


class Token(NamedTuple):
    name: str
    start: int
    end: int
    text: str


def bom_length(data: bytes) -> int:
    return len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0


def scan(data: bytes, tokens: list[Token]) -> str:
    """Add the file's tokens to a list, which outlives an exception, and return its encoding."""
    stream = tokenize.tokenize(io.BytesIO(data).readline)
    encoding = next(stream).string
    first = bom_length(data)
    lines = io.BytesIO(data[first:]).readlines()
    starts = [first]
    for line in lines:
        starts.append(starts[-1] + len(line))

    def offset(row: int, column: int) -> int:
        if row > len(lines):
            return len(data)
        line = lines[row - 1]
        if not line.isascii():
            column = len(line.decode(encoding)[:column].encode(encoding))
        return starts[row - 1] + min(column, len(line))

    for t in stream:
        name = tokenize.tok_name[t.exact_type]
        tokens.append(Token(name, offset(*t.start), offset(*t.end), t.string))
    return encoding


def print_tokens(tokens: list[Token]) -> None:
    sys.stdout.write("".join(f"{name}\t{start}\t{end}\n" for name, start, end, _ in tokens))


def problems(data: bytes, encoding: str, tokens: list[Token]) -> Iterator[str]:
    """Yield a description of each span that disagrees with its token."""
    at = bom_length(data)
    previous = ("", "")
    for name, start, end, text in tokens:
        gap = data[at:start]
        # The second brace of a doubled pair belongs to no token.
        doubled = (
            previous[0].endswith("STRING_MIDDLE")
            and gap in (b"{", b"}")
            and previous[1].endswith(gap.decode())
        )
        if not at <= start <= end:
            yield f"{name} {start}..{end} is out of order"
        elif data[start:end] != text.encode(encoding):
            yield f"{name} {start}..{end} is {data[start:end][:40]!r}, not {text[:40]!r}"
        elif not doubled and not GAP.fullmatch(gap):
            yield f"gap {at}..{start} holds {gap[:40]!r}"
        at, previous = end, (name, text)


def main() -> int:
    args = sys.argv[1:]
    check = args[:1] == ["--check"]
    paths = args[check:] or [line for line in sys.stdin.read().split("\n") if line]
    assert isinstance(sys.stdout, io.TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    warnings.simplefilter("ignore")
    failed = False
    for path in paths:
        with open(path, "rb") as file:
            data = file.read()
        print("#", path)
        tokens: list[Token] = []
        try:
            encoding = scan(data, tokens)
        except (tokenize.TokenError, SyntaxError, ValueError, LookupError) as error:
            print("!", f"{type(error).__name__}:", " ".join(str(error).split()))
            print_tokens(tokens)
            print("...")
            continue
        print_tokens(tokens)
        for problem in problems(data, encoding, tokens) if check else ():
            print(f"{path}: {problem}", file=sys.stderr)
            failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
