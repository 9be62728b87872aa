//! Each interface of a generated lexer, on a language with modes, brackets and indentation.

mod adapters;
mod buffer;
mod bytes;
mod debugging;
mod errors;
mod lines;
mod lookahead;
mod modes;
mod scanning;
mod sets;
mod values;
mod view;

/// Sources that use every construct of `script.tokens`, and make its errors.
const SOURCES: [&str; 5] = [
    "",
    "if (a +\n  b):\n    x += \"é {f(\"{y}\")} z\" # note\n    if c:\n        'q'\nend\n",
    "\u{feff}a:\r\n    b ? 007\r\n  c \"open {(",
    "a:\n\tb # 😀\n        c 'never closed",
    "a:\n  (((1 + 2) + three_is_a_long_name + 4) + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13)\n  b  ",
];
