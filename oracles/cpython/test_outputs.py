"""Holds the outputs of `lexgen cpython` to the CPython that runs this file. See `check`."""

import inspect
import runpy
import shutil
import subprocess
import sysconfig
import tempfile
import token
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
INCLUDE = Path(sysconfig.get_path("include"))
LIBRARIES = Path(sysconfig.get_config_var("LIBDIR"))
LIBPYTHON = LIBRARIES / f"libpython{sysconfig.get_python_version()}.so"
# An earlier -I wins, so a generated header hides the installed one.
CC = ["cc", "-std=c11", "-trigraphs", "-Wall", "-Wextra", "-Werror", "-DPy_BUILD_CORE", "-I."]
CC += ["-isystem", INCLUDE, "-isystem", INCLUDE / "internal"]
LEXGEN = ["cargo", "run", "--quiet", "--manifest-path", ROOT / "Cargo.toml", "-p", "lexgen", "--"]


def matches(lines: list[str]) -> list[str]:
    return [line for line in lines if line.startswith("match ")]


def tokens_file(literals: list[str]) -> str:
    """A file in which each literal's token has its place in the list as its number."""
    lines = [f"T{number} {literal!a}" for number, literal in enumerate(literals)]
    return "\n".join([*lines, "OP", "ERRORTOKEN"])


class Folder:
    """A temporary folder to generate and compile in."""

    def __init__(self, test: unittest.TestCase, tokens: str = ""):
        self.path = Path(test.enterContext(tempfile.TemporaryDirectory()))
        (self.path / "Tokens").write_text(tokens, encoding="utf-8")

    def run(self, *command, stdin: str = "") -> list[str]:
        done = subprocess.run(command, cwd=self.path, input=stdin, capture_output=True, text=True)
        if done.returncode:
            raise AssertionError(f"{command} failed:\n{done.stderr}")
        return done.stdout.splitlines()

    def generate(self, output: str, name: str) -> None:
        self.run(*LEXGEN, "cpython", output, "Tokens", name)

    def probe(self, *lookups) -> list[str]:
        self.run(*CC, HERE / "probe.c", *lookups, "-o", "probe")
        return self.run("./probe")

    def probe_libpython(self) -> list[str]:
        return self.probe(LIBPYTHON, f"-Wl,-rpath,{LIBRARIES}")

    def probe_c(self) -> list[str]:
        self.generate("h", "pycore_token.h")
        self.generate("c", "token.c")
        return self.probe("token.c")

    def probe_rust(self) -> list[str]:
        self.run(*LEXGEN, "Tokens", "-o", "token.rs")
        shutil.copy(HERE / "probe.rs", self.path)
        self.run("rustc", "--edition=2024", "-O", "probe.rs")
        return self.run("./probe")

    def macros(self) -> dict[str, str | None]:
        """The macros in force after the header, with the values of those that are numbers."""
        source = '#include "Python.h"\n#include "pycore_token.h"\n'
        lines = self.run(*CC, "-dM", "-E", "-", stdin=source)
        pairs = (line.removeprefix("#define ").partition(" ") for line in lines)
        return {name: value if value.isdigit() else None for name, _, value in pairs}

    def module(self) -> dict:
        self.generate("py", "generated.py")
        return runpy.run_path(str(self.path / "generated.py"))


class CPythonsOwnTokens(unittest.TestCase):
    def setUp(self):
        self.ours = Folder(self, (ROOT / "Tokens").read_text(encoding="utf-8"))
        self.theirs = Folder(self)

    def test_the_header_defines_the_same_macros(self):
        self.ours.generate("h", "pycore_token.h")
        ours = self.ours.macros()
        self.assertEqual(ours["N_TOKENS"], str(token.N_TOKENS))
        self.assertEqual(ours, self.theirs.macros())

    def test_the_c_answers_as_libpython_does(self):
        self.assertEqual(self.ours.probe_c(), self.theirs.probe_libpython())

    def test_the_rust_answers_as_libpython_does(self):
        expected = matches(self.theirs.probe_libpython())
        # libpython also knows `<>`.
        self.assertEqual(len(expected), len(token.EXACT_TOKEN_TYPES) + 1)
        self.assertEqual(self.ours.probe_rust(), expected)

    def test_the_module_is_the_token_module(self):
        def described(value):
            if callable(value):
                return inspect.signature(value), [value(x) for x in range(-1, 300)]
            return list(value.items()) if isinstance(value, dict) else value

        def contents(module):
            names = [name for name in module if name == "__all__" or not name.startswith("__")]
            return {name: described(module[name]) for name in names}

        self.assertEqual(contents(self.ours.module()), contents(vars(token)))


class AwkwardTokens(unittest.TestCase):
    ASCII = [*map(chr, range(128)), "??/", "??'", "??)", "*/", "/*", "//", '"""', "\\\n", "<>", "!="]

    def test_literals_stay_text_in_c(self):
        for literals in [self.ASCII, ["=="], []]:
            with self.subTest(count=len(literals)):
                rows = sorted((text.encode(), number) for number, text in enumerate(literals))
                expected = [f"match {' '.join(map(str, text))}: {number}" for text, number in rows]
                self.assertEqual(matches(Folder(self, tokens_file(literals)).probe_c()), expected)

    def test_literals_stay_text_in_python(self):
        literals = [*self.ASCII, "←", "\x85", "\u2028", "\u202e", "\U0001f40d", "\\N{x}", '": 0}#']
        module = Folder(self, tokens_file(literals)).module()
        expected = {text: number for number, text in enumerate(literals)}
        self.assertEqual(module["EXACT_TOKEN_TYPES"], expected)
        self.assertFalse(module["ISEOF"](0))

    def test_names_capture_nothing(self):
        names = ["x", "globals", "isinstance", "name", "value", "visibility", "ERRORTOKEN"]
        folder = Folder(self, "\n".join(["ENDMARKER", "OP", *names]))
        self.assertEqual(list(folder.module()["tok_name"].values())[2:-2], names)
        folder.generate("h", "pycore_token.h")
        folder.generate("c", "token.c")
        folder.run(*CC, "-fsyntax-only", "token.c")


if __name__ == "__main__":
    unittest.main()
