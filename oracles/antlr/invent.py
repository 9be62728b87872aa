"""Random ANTLR grammars over a few characters, so that their rules often compete."""

from random import Random

COMMON = "aab"
# Letters whose cases are irregular, and characters that the two notations escape differently.
RARE = "ABck/-\n'\\]éÉ\u212a\u017f\ufeff😀"
SETS = ["[ab]", "[a\\u{1F600}]", "[a-c]", "[A-c]", "[+-/k]", "[a\\-\\]]", "[\\p{Lu}b]", "[\\P{L}]", "[à-ÿs]", "'a'..'k'"]
ESCAPES = {"\n": "\\n", "'": "\\'", "\\": "\\\\", "\ufeff": "\\uFEFF", "😀": "\\uD83D\\uDE00"}


class Inventor:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.is_combined = self.chance(0.3)
        self.modes = ["DEFAULT_MODE"] if self.is_combined or self.chance(0.4) else ["DEFAULT_MODE", "M", "Main"]
        self.names: list[str] = []
        self.literals: list[str] = []

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def text(self, longest: int) -> str:
        length = self.random.randint(1, longest)
        return "".join(self.random.choice(RARE if self.chance(0.2) else COMMON) for _ in range(length))

    def literal(self, longest: int = 3) -> str:
        self.literals.append(self.text(longest))
        return "'" + "".join(ESCAPES.get(c, c) for c in self.literals[-1]) + "'"

    def atom(self, depth: int) -> str:
        match self.random.randrange(8):
            case 0:
                return self.random.choice([*SETS, "."])
            case 1:
                return f"~({self.literal(1)} | {self.random.choice(SETS)})"
            case 2 if self.names:
                return self.random.choice(self.names)
            case 3 if depth < 2:
                return f"({self.sequence(depth + 1)} | {self.sequence(depth + 1)})"
        return self.literal(2)

    def sequence(self, depth: int) -> str:
        """Never empty, since ANTLR refuses a loop whose body can be."""
        repeats = ["", "", "", "?", "*", "+", "??", "*?", "+?"]
        parts = [self.atom(depth) + self.random.choice(repeats) for _ in range(self.random.randrange(3))]
        parts.insert(self.random.randint(0, len(parts)), self.atom(depth))
        return " ".join(parts)

    def body(self, name: str) -> str:
        match self.random.randrange(20):
            case 0:
                return f"{self.literal()} .*? ({self.literal()} | EOF)"
            case 1:
                return f"{self.sequence(1)} ({self.literal()} | EOF)"
            case 2:
                tail = self.random.choice([f"{name}?", f"('b' {name})*", f"({name} | .)* 'b'"])
                return f"{self.literal()} {tail}"
            case 3:
                return f"'(' ({name} | ~[()])* ')'"
            case 4:
                return self.random.choice(["", "EOF", "'a'*", "'b'? 'a'?"])
            case 5 | 6 | 7 | 8 | 9 | 10:
                return self.literal()
        alternatives = " | ".join(self.sequence(0) for _ in range(self.random.randint(1, 2)))
        self.names.append(name)
        return alternatives

    def commands(self) -> str:
        commands = []
        if self.chance(0.35):
            commands.append(self.random.choice(["skip", "more", "channel(HIDDEN)", "type(REST)"]))
        if len(self.modes) > 1 and self.chance(0.4):
            mode = self.random.choice(self.modes)
            commands.append(self.random.choice([f"pushMode({mode})", f"mode({mode})", "popMode"]))
        return " -> " + ", ".join(commands) if commands else ""

    def rule(self, name: str) -> str:
        options = f" options {{ caseInsensitive = {self.random.choice(['true', 'false'])}; }}"
        head = name + (options if self.chance(0.1) else "")
        if self.chance(0.15):
            return f"fragment {head} : {self.body(name)} ;\n"
        body, commands = self.body(name), self.commands()
        # Commands need a single outermost alternative.
        return f"{head} : {f'({body})' if commands and '|' in body else body}{commands} ;\n"

    def rules(self, prefix: str) -> str:
        return "".join(self.rule(f"{prefix}{number}") for number in range(self.random.randint(2, 4)))

    def files(self) -> dict[str, str]:
        """G.g4, and any grammar that it imports."""
        files = {}
        text = "grammar G;\n" if self.is_combined else "lexer grammar G;\n"
        if self.chance(0.3):
            text += "options { caseInsensitive = true; }\n"
        rules = self.rules("R")
        if self.chance(0.2):
            text += "import I;\n"
            files["I.g4"] = f"lexer grammar I;\nR0 : 'b'+ ;\n{self.rules('I')}"
        if self.is_combined:
            text += f"start : {self.literal()} | {self.literal(2)} ;\n"
        text += rules + ("REST : . ;\n" if self.chance(0.8) else "REST : [c] ;\n")
        for mode in self.modes[1:]:
            text += f"mode {mode};\n{self.rules(mode)}"
            text += f"{mode}_REST : {'.' if self.chance(0.8) else ''}{self.commands()} ;\n"
        return files | {"G.g4": text}

    def inputs(self) -> list[str]:
        def piece() -> str:
            if self.chance(0.05):
                return self.random.choice(["(a(b))", "()", "(()"])
            text = self.random.choice(self.literals) if self.literals and self.chance(0.6) else self.text(2)
            return text.swapcase() if self.chance(0.1) else text

        return ["", *("".join(piece() for _ in range(self.random.randint(1, 6))) for _ in range(40))]
