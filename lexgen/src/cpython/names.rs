//! The names that a token cannot have in C or in Python.

/// What both languages' outputs define.
const SHARED_SYMBOLS: &str = "N_TOKENS NT_OFFSET ISTERMINAL ISNONTERMINAL ISEOF";

/// The symbols that start with `Py_` or `_Py` are refused by their prefix.
const C_SYMBOLS: &str = "ISWHITESPACE ISSTRINGLIT c1 c2 c3";

/// C23's, then those that C++ adds, since the header serves both.
const C_KEYWORDS: &str = "\
    alignas alignof auto bool break case char const constexpr continue default defined do double \
    else enum extern false float for goto if inline int long nullptr register restrict return \
    short signed sizeof static static_assert struct switch thread_local true typedef typeof \
    typeof_unqual union unsigned void volatile while \
    and and_eq asm bitand bitor catch char8_t char16_t char32_t class co_await co_return co_yield \
    compl concept const_cast consteval constinit decltype delete dynamic_cast explicit export \
    friend mutable namespace new noexcept not not_eq operator or or_eq private protected public \
    reinterpret_cast requires static_cast template this throw try typeid typename using virtual \
    wchar_t xor xor_eq";

/// The names from `Python.h`'s standard headers that someone might well pick for a token.
const C_LIBRARY: &str = "EOF FILE INFINITY NAN NULL WEOF assert errno stderr stdin stdout";

/// `int` and `bool` are in the functions' annotations.
const PYTHON_SYMBOLS: &str = "EXACT_TOKEN_TYPES tok_name int bool";

const PYTHON_KEYWORDS: &str = "\
    False None True and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while \
    with yield";

const TAKEN: &str = "the generated code uses this name";

/// Why `name` cannot be a macro in CPython's C.
pub fn c_objection(name: &str) -> Option<&'static str> {
    if is_among(name, SHARED_SYMBOLS) || is_among(name, C_SYMBOLS) {
        Some(TAKEN)
    } else if is_among(name, C_KEYWORDS) {
        Some("a keyword of C or C++")
    } else if is_among(name, C_LIBRARY) {
        Some("the C library defines this name")
    } else if matches!(name.as_bytes(), [b'_', b'_' | b'A'..=b'Z', ..]) {
        Some("C reserves names that start with `__`, or with `_` and a capital")
    } else if matches!(name.as_bytes(), [b'P', b'y', b'_' | b'A'..=b'Z', ..]) {
        Some("CPython reserves the prefix `Py`")
    } else {
        None
    }
}

/// Why `name` cannot be a constant of the `token` module.
pub fn python_objection(name: &str) -> Option<&'static str> {
    if is_among(name, SHARED_SYMBOLS) || is_among(name, PYTHON_SYMBOLS) {
        Some(TAKEN)
    } else if is_among(name, PYTHON_KEYWORDS) {
        Some("a keyword of Python")
    } else if name.starts_with("__") && name.ends_with("__") {
        Some("Python reserves names that start and end with `__`")
    } else {
        None
    }
}

fn is_among(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| word == name)
}
