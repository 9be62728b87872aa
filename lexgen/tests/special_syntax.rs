//! The front end's part in sub-kinds, layout, waits, counted captures, `except`, `%input`,
//! `%keywords` and `%remove`.

mod support;

use lexgen::internals::grammar::Grammar;
use lexgen::internals::limits::{FILE_BYTES, REMOVALS};
use support::loading::{accepted, assert_one_error, load, load_with, refused};

const RULES: &str = "A /a/\nRAW /(?<n>#+)/ -> push main\n";

#[test]
fn each_mistake_gets_one_error() {
    for (lines, blamed, words) in [
        ("B.c.d 'b'", "B.c.d", "not a valid name"),
        ("%set a.b A", "a.b", "not a valid name"),
        ("B 'b' after A.c", "A.c", "A.c"),
        ("B.c 'b'\n%value B.c u8", "B.c", "a sub-kind cannot have a value"),
        ("B.c 'b'\n%brackets B B.c", "B.c", "close"),
        ("B 'b' at newline", "newline", "new-line"),
        ("B 'b' at 'c'", "'c'", "a position"),
        ("B 'b' -> push main after 'c'", "'c'", "list the kinds to wait for"),
        ("B 'b' -> push main after C", "C", "`C`"),
        ("B 'b' -> push main after A, push main next-line", "push main next-line", "another push"),
        ("B 'b' -> open-block", "'b'", "no kinds stand for the block"),
        ("%layout B C 'd'", "'d'", "name three kinds"),
        ("%layout B C D\n%indent E F after A", "%indent", "is given twice"),
        ("%layout B C B", "B", "name three kinds"),
        ("%layout B B C", "B", "cannot also be the separator"),
        ("%layout B C C", "C", "cannot also be the separator"),
        ("B 'b' .. A", "A", "a literal or a pattern"),
        ("B 'b' .. /c*/", "/c*/", "empty"),
        ("B 'b' .. ''i", "''i", "the closer is empty"),
        ("B 'b' .. '{n}'i", "'{n}'i", "which its opener does not capture"),
        ("B 'b' as 'c'", "'b'", "repeats no capture to count"),
        ("B '{n}'i as 'c'", "'{n}'i", "cannot take `i`"),
        ("B '{n}' counting '##'", "'##'", "takes one character"),
        ("B '{n}' as A", "A", "text in quotes"),
        ("B /b+/ except '{n}'", "'{n}'", "an exception cannot repeat a capture"),
        ("B /b+?c/ except 'bc'", "/b+?c/", "no lazy quantifier"),
        ("B 'b' except 'c'", "'b'", "only a pattern"),
        ("%input latin1", "latin1", "`lossy` or `bytes`"),
        ("%input lossy\n%input bytes", "bytes", "says two things"),
        ("%input bytes\nB /b€/", "/b€/", "no byte"),
        ("%input bytes\nB 'b' .. 'é'", "'b'", "no byte"),
        ("%input bytes\nB 'b' before '€'", "'b'", "no byte"),
        ("%keywords 'if'", "'if'", "name a set"),
        ("%keywords first 'if'", "first", "choose another name"),
        ("%keywords words /if/", "/if/", "words in quotes"),
        ("%keywords words ' '", "' '", "the list has no word"),
        ("%keywords words 'if c++'", "c++", "gives no name for a kind"),
        ("B 'if'\n%keywords words 'do if'", "if", "the same literal"),
        ("%remove -> pop", "->", "expected"),
        ("%remove B", "%remove B", "no such rule"),
        ("%remove A /(a)/", "/(a)/", "no such rule"),
        ("%remove RAW /a/", "/a/", "no such rule"),
        ("%remove 'b'\nB 'b'", "'b'", "no such rule"),
        ("%remove A\n%remove A", "%remove A", "no such rule"),
        ("%mode inner extends main\n%remove A", "%remove A", "in the same mode"),
    ] {
        assert_one_error(format!("{RULES}{lines}"), blamed, words);
    }
}

#[test]
fn removals_and_copied_conditions_are_limited() {
    let removals = |count| "B 'b'\n%remove B\n".repeat(count);
    assert_eq!(owners(&load(&removals(REMOVALS))), "");
    assert_one_error(removals(REMOVALS + 1), "%remove B", "`%remove` lines");

    let (words, name) = ("b ".repeat(FILE_BYTES / 1000), "c".repeat(1000));
    let (_, drawn) = refused(load_with(format!("%keywords k '{words}' if {name}").as_bytes(), &[]));
    assert!(drawn.contains("MiB of conditions"), "{drawn}");
}

/// The kind of each rule.
fn owners(grammar: &Grammar) -> String {
    let owners =
        grammar.rules.iter().map(|rule| rule.kind.map_or("skip", |kind| &grammar.kinds[kind].name));
    Vec::from_iter(owners).join(" ")
}

#[test]
fn keywords_give_kinds_and_add_to_a_set() {
    for (lines, kinds) in [
        ("%keywords k 'if end-if a_1'", "IF END_IF A_1"),
        ("%keywords\tk\tK_\t\"\"\" if\tdo \"\"\"i # why\r\n", "K_IF K_DO"),
        ("%keywords k 'if'\n%keywords k 'do' not after k", "IF DO"),
        ("%include \"words\"\n%mode inner\n%keywords k 'do'", "LET IN DO"),
    ] {
        let grammar = accepted(load_with(lines.as_bytes(), &[("words", "%keywords k 'let in'")]));
        assert_eq!(owners(&grammar), kinds, "{lines}");
        assert_eq!(grammar.sets[0].kinds.len(), grammar.rules.len(), "{lines}");
    }
}

#[test]
fn remove_takes_out_rules_above_it_in_its_mode() {
    let files = [
        ("base", "%keywords k 'if do'\nA /a/ | 'b'\nA.c 'c'\n%skip ' '\n%mode inner\nD 'b'"),
        ("less", "%remove A"),
    ];
    for (lines, left) in [
        ("", "IF DO A A A skip D"),
        ("%remove IF", "DO A A A skip D"),
        ("%remove 'do' | ' '", "IF A A A D"),
        ("%remove A", "IF DO skip D"),
        ("%remove A.c", "IF DO A A skip D"),
        ("%remove A /a/ | \"c\"", "IF DO A skip D"),
        ("%remove 'b'", "IF DO A A skip D"),
        ("%mode inner\n%remove 'b'", "IF DO A A A skip"),
        ("%remove A\nA 'if'i after DO", "IF DO skip D A"),
        ("%include \"less\"", "IF DO skip D"),
        ("%mode inner\nA 'a'\n%include \"less\"", "IF DO A A A skip D"),
    ] {
        let grammar = accepted(load_with(format!("%include \"base\"\n{lines}").as_bytes(), &files));
        assert_eq!(owners(&grammar), left, "{lines}");
        assert_eq!(grammar.kinds[0].name, "IF", "{lines}");
    }
}
