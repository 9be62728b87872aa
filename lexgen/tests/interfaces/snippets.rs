//! Random source texts, put together from snippets and then damaged.

use fastrand::Rng;

use crate::agreement::random_range;

pub const PYTHON: &[&str] = &[
    "def area(width, height=1.5e3):\n    return width * height  # größe\n",
    "class Shape:\n\tdef name(self) -> str:\n\t\treturn 'shape'\n\n",
    "if x:\n    if y:\n        z **= 0x_ff\n  else:\n    pass\n",
    "table = {\n    'a': [1, 2_000, .5j],  # note\n\n    \"b\": (x for x in y),\n}\n",
    "text = '''one\ntwo \\''' three\n''' + rb\"\\d+\"\n",
    "print(f'{value!r:>{width}} {{braces}} {f\"{inner}\"}')\n",
    "page = f\"\"\"\n<p>{title}</p>\n{[\n  item for item in items\n]}\n\"\"\"\n",
    "total = first + \\\n    second\r\n",
    "while (n := next(it)) is not ...:\r\n    n >>= 1\r\n",
    "名前 = t'{挨拶} 🙂'\n",
    "\n\n   \n\x0c# a comment that is long enough to fill a whole window of the fast path, and more\n",
];

pub const GROOVY: &[&str] = &[
    "def area(int width, height = 1.5e3G) {\n    return width * height // größe\n}\n",
    "/** Doc. */\nclass Shape extends Base {\n\tString name = 'shape'\n}\n",
    "def list = [\n  a: 1..<9, /* note */\n  b: (x ?: y),\n]\n",
    "println \"Hello $user.name, ${ items.collect { \"<$it>\" }.join(', ') }!\"\n",
    "def page = \"\"\"\n<p>$title</p>\n${body}\n\"\"\" + '''raw\n$text'''\n",
    "if (path ==~ /a\\/b$end/ && x / 2 > 1) { y = $/c:\\dir$$/$ }\r\n",
    "assert a !in b && c !instanceof D && !inside\n",
    "items\n    .findAll { it?.ok }\n    *.name\n",
    "名前 = 0x1F_FFL >>> 2 <=> 07 // 🙂\n",
    "try (def r = open(\n  path)) { r.&read } catch (e) { }\n",
];

/// What tends to open or close something far from where it stands.
const SPLINTERS: &[&str] = &[
    "'", "\"", "'''", "\"\"\"", "f\"", "{", "}", "${", "(", ")", "[", "/*", "*/", "/", "\\", "\n",
    "\r", "\t", "  ", "#", "$", "é", "\u{feff}", "\0",
];

pub fn random_text(snippets: &[&str], rng: &mut Rng) -> String {
    let count = rng.choice([0, 2, 10, 80, 200]).unwrap();
    let mut text = String::from(if rng.u8(..6) == 0 { "\u{feff}" } else { "" });
    text.extend((0..count).map(|_| *rng.choice(snippets).unwrap()));
    for _ in 0..rng.usize(..6) {
        text.replace_range(random_range(&text, rng), rng.choice(SPLINTERS).unwrap());
    }
    text
}
