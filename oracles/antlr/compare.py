"""Imports random grammars, and compares their tokens with those of ANTLR's interpreter."""

import argparse
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from invent import Inventor


@dataclass
class Case:
    grammar: Path
    inputs: list[Path]


def dump_of(text: Path) -> Path:
    return text.with_name(text.name + ".antlr")


def run_antlr(jar: str, cases: list[Case]) -> None:
    """Writes a dump beside each input that ANTLR lexes without error."""
    lines = "".join("\t".join(map(str, [case.grammar, *case.inputs])) + "\n" for case in cases)
    program = Path(__file__).with_name("DumpAntlr.java")
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", jar, str(program)]
    subprocess.run(command, input=lines, text=True, check=True)


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def judge(lexgen: str, case: Case) -> tuple[str, str]:
    """The outcome, and what a reader needs in order to understand it."""
    inputs = [text for text in case.inputs if dump_of(text).exists()]
    if not inputs:
        return "rejected by ANTLR", ""
    tokens = case.grammar.with_suffix(".imported")
    imported = run(lexgen, "import", case.grammar, "-o", tokens)
    if imported.returncode != 0:
        is_marked = imported.returncode == 1 and "# TODO" in tokens.read_text("utf-8")
        return "marked" if is_marked else "failed", imported.stderr
    lexed = run(lexgen, "lex", "--format", "tsv", tokens, *inputs)
    dumps = [part.partition("\n")[2] for part in lexed.stdout.split("# ")[1:]]
    if len(dumps) != len(inputs):
        return "failed", lexed.stderr
    for text, ours in zip(inputs, dumps):
        if ours != (theirs := dump_of(text).read_text("utf-8")):
            shown = f"{tokens.read_text('utf-8')}\non {text.read_bytes()!r}"
            return "different", f"{shown}\nANTLR:\n{theirs}lexgen:\n{ours}"
    return "same", lexed.stderr


def invent_case(seed: int, folder: Path) -> Case:
    inventor = Inventor(random.Random(seed))
    folder.mkdir()
    for name, text in inventor.files().items():
        (folder / name).write_text(text, "utf-8")
    texts = inventor.inputs()
    inputs = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(inputs, texts):
        path.write_bytes(text.encode())
    return Case(folder / "G.g4", inputs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jar", required=True)
    parser.add_argument("--lexgen", required=True)
    parser.add_argument("--seed", type=int, default=0, help="the first grammar's seed")
    parser.add_argument("--grammars", type=int, default=100)
    options = parser.parse_args()

    seeds = range(options.seed, options.seed + options.grammars)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        cases = [invent_case(seed, Path(folder, str(seed))) for seed in seeds]
        run_antlr(options.jar, cases)
        for seed, case in zip(seeds, cases):
            outcome, details = judge(options.lexgen, case)
            counts[outcome] += 1
            if outcome in ("different", "failed"):
                print(f"== seed {seed}: {outcome}\n{case.grammar.read_text('utf-8')}\n{details}")
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.most_common()))
    # Marking everything would keep the promise too.
    is_enough = 2 * counts["same"] >= len(cases)
    return 0 if is_enough and not counts["different"] and not counts["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())
