//! From sets, modes, conditions, actions and closers as written to the grammar, or to its errors.

mod support;

use std::collections::BTreeSet;

use lexgen::internals::grammar::{
    Channel, Closer, CloserText, Grammar, HookRole, KindId, ModeChange, Piece, Spelling, Template,
};
use lexgen::internals::limits;
use support::loading::{accepted, assert_one_error, load, load_with, refused};

fn names<'a>(grammar: &Grammar, kinds: impl IntoIterator<Item = &'a KindId>) -> String {
    let names: Vec<_> = kinds.into_iter().map(|&kind| grammar.kinds[kind].name.as_str()).collect();
    names.join(" ")
}

fn template(before: &str, after: &str) -> Template {
    Template { before: before.into(), after: after.into(), any_case: false, count: None }
}

#[test]
fn sets_grow_nest_and_come_in_any_order() {
    let grammar = load("# Values.\n%set AnyValue word C\n%set word A\nA\nB\nC\nD\n%set word B");
    let sets = grammar
        .sets
        .iter()
        .map(|set| format!("{} {:?} {}", set.rust_name, set.comment, names(&grammar, &set.kinds)));
    assert_eq!(Vec::from_iter(sets), [r#"any_value ["Values."] A B C"#, "word [] A B"]);
}

#[test]
fn any_context_but_a_set_gives_a_lexer_and_no_alias() {
    for (line, has_lexer) in [
        ("%set s OP", false),
        ("A 'a' -> hidden", false),
        ("A ''", true),
        ("A 'a' first", true),
        ("A 'a' .. 'b'", true),
        ("A 'a' -> pop", true),
        ("%mode m", true),
        ("%trivia OP", true),
        ("%brackets OP NE", true),
        ("%indent I D after OP", true),
    ] {
        let grammar = load(&format!("OP\nNE '!='\n{line}"));
        let has_alias = grammar.rules.iter().filter(|rule| rule.kind == Some(1)).count() == 2;
        assert_eq!((grammar.lexer.is_some(), has_alias), (has_lexer, !has_lexer), "{line}");
    }
}

#[test]
fn modes_are_sections_that_an_include_restores() {
    let text =
        "A 'a'\n%mode raw_text extends b # Raw.\nB 'a'\n%include 'other'\nE 'e'\n%mode main\nF 'f'";
    let other = [("other", "C 'c'\n%mode b extends main\nD 'a'")];
    let grammar = accepted(load_with(text.as_bytes(), &other));
    assert_eq!(Vec::from_iter(grammar.rules.iter().map(|rule| rule.mode)), [0, 1, 1, 2, 1, 0]);
    let modes = grammar.lexer.unwrap().modes;
    let modes =
        modes.iter().map(|it| format!("{} {:?} {:?}", it.rust_name, it.ancestors, it.comment));
    assert_eq!(Vec::from_iter(modes), ["Main {} []", r#"RawText {0, 2} ["Raw."]"#, "B {0} []"]);
}

#[test]
fn layout_directives_name_kinds() {
    let grammar = load(
        "%indent IN OUT after NL continued '\\\\'\n%brackets L R\n%brackets M R L R\n\
         %trivia odd\n%set odd M ERRORTOKEN\nL\nR\nM\nNL\nOUT",
    );
    let all = Vec::from_iter(0..grammar.kinds.len());
    assert_eq!(names(&grammar, &all), "L R M NL OUT IN ERRORTOKEN");
    let lexer = grammar.lexer.unwrap();
    assert_eq!((lexer.brackets, lexer.trivia), (vec![(0, 1), (2, 1)], BTreeSet::from([2, 6])));
    let indent = lexer.indent.unwrap();
    assert_eq!((indent.indent, indent.dedent, indent.continued), (5, 4, Some(b'\\')));
    assert_eq!(indent.after, BTreeSet::from([3]));
}

#[test]
fn conditions_and_actions_reach_every_spelling() {
    let grammar = load(
        "%brackets L R\nL\nR\n%set s L R\n\
         A 'a' | /b/ after s nothing not inside L not before 'x' | /y/ at line-start not at start \
         not at end first if ok -> hidden, join, pop, push m next-line, switch main, push m, call go\n\
         B '' at end -> error \"oops\"\nC 'c' -> more\n%mode m",
    );
    for rule in &grammar.rules[..2] {
        let (when, then) = (&rule.conditions, &rule.actions);
        let asked = [None, Some(0), Some(1), Some(2)];
        assert_eq!(asked.map(|kind| when.after[0].passes(kind)), [true, true, true, false]);
        assert_eq!(asked.map(|kind| when.inside[0].passes(kind)), [true, false, true, true]);
        assert!(when.first && when.before[0].negated && when.before[0].spellings.len() == 2);
        assert_eq!(
            [when.at_line_start, when.at_start, when.at_end],
            [true, false, false].map(Some)
        );
        assert_eq!((rule.channel, then.piece), (Channel::Hidden, Some(Piece::Join)));
        assert_eq!(
            then.modes,
            [
                ModeChange::Pop,
                ModeChange::PushAtNextLine(1),
                ModeChange::Switch(0),
                ModeChange::Push(1)
            ]
        );
        assert_eq!((&when.hooks[..], &then.calls[..]), (&[0][..], &[1][..]));
    }
    let [.., b, c] = &grammar.rules[..] else { panic!() };
    assert!(b.is_zero_width() && b.conditions.first && !c.conditions.first);
    assert_eq!((b.actions.error.as_deref(), c.actions.piece), (Some("oops"), Some(Piece::More)));
    let hooks = grammar.lexer.unwrap().hooks;
    assert!(
        hooks
            .iter()
            .map(|it| (&*it.name, it.role == HookRole::Test))
            .eq([("ok", true), ("go", false)])
    );
}

#[test]
fn closers_nest_escape_and_repeat_a_capture() {
    let fixed = |text: &str, nested: Option<&str>, escape: Option<&str>| Closer {
        text: CloserText::Fixed(text.into()),
        nested: nested.map(Into::into),
        escape: escape.map(Into::into),
    };
    for (rule, expected) in [
        ("'/*'..'*/' nested", fixed("*/", Some("/*"), None)),
        (r"/%\(+/ .. ')' nested '(' escape '\\' after A", fixed(")", Some("("), Some("\\"))),
        ("'<' .. '{n}'", fixed("{n}", None, None)),
    ] {
        assert_eq!(load(&format!("A {rule}")).rules[0].closer, Some(expected));
    }
    let rule = load("A /b?r{hashes}\"/ .. '\"{n}é'\n%let hashes /(?<n>#*)/").rules.remove(0);
    assert_eq!(rule.closer.unwrap().text, CloserText::Template(template("\"", "é")));
    let capture = rule.capture.unwrap();
    let expected = ["b?r", "#*", "\""].map(|part| regex_syntax::parse(part).unwrap());
    assert_eq!([capture.before, capture.group, capture.after], expected);
}

#[test]
fn braces_are_plain_unless_a_rule_captures_the_name() {
    let grammar = load(
        "A '{x}{tag}\\n' | '\\x7btag}' | '{tag\\x7d!'\nB 'b' before '{tag}'\n\
         C /<<(?<tag>\\w+)/ -> push main",
    );
    let rules = &grammar.rules;
    assert_eq!(rules[0].spelling, Spelling::Template(template("{x}", "\n")));
    assert!(rules[1..3].iter().all(|rule| matches!(rule.spelling, Spelling::Literal(_))));
    assert_eq!(rules[3].conditions.before[0].spellings, [Spelling::Template(template("", ""))]);
    assert!(rules.iter().map(|rule| rule.conditions.first).eq([true, false, false, false, false]));
}

#[test]
fn only_unconditional_literals_of_one_mode_meet() {
    for (text, with_context) in [
        ("A 'a'\nB 'a' after A\nC 'a' after A", &[false, true, true][..]),
        ("A 'a'\nA 'a' at start -> skip", &[false, true]),
        ("A 'a'\nA 'a' -> pop\nA 'a'\nA 'a' -> pop", &[true]),
        ("A 'a'\n%mode m extends main\nA 'a' -> pop", &[false, true]),
    ] {
        let rules = load(text).rules;
        assert_eq!(Vec::from_iter(rules.iter().map(|rule| rule.has_context())), with_context);
    }
}

#[test]
fn mistakes_in_directives() {
    for (text, blamed, words) in [
        ("%set s NAMES", "NAMES", "did you mean `NAME`"),
        ("%set s", "", "its members"),
        ("%set s '+'", "'+'", "not a spelling"),
        ("%set s L, R\nA 'a' after s", ",", "only space"),
        ("%set a b\n%set b a", "a", "contains itself"),
        ("%set L R", "L", "both a set and a kind"),
        ("%set nothing L", "nothing", "cannot be called"),
        ("%set s nothing", "nothing", "belongs only"),
        ("%set aB L\n%set a_b L", "a_b", "both become `is_a_b`"),
        ("%set _ L", "_", "no valid Rust name"),
        ("%mode a extends mian", "mian", "did you mean `main`"),
        ("%mode a extends b\n%mode b extends a", "a", "extends itself"),
        ("%mode a b\nA 'a' -> push a", "b", "extends"),
        ("%mode Main", "Main", "both become `Main`"),
        ("%mode _1", "_1", "no valid Rust name"),
        ("%trivia COMMENT", "COMMENT", "unknown kind or set"),
        ("%brackets L R NAME", "NAME", "no closing kind"),
        ("%brackets L R R NAME", "R", "both opens and closes"),
        ("%brackets L GONE\nA 'a' inside L", "GONE", "unknown kind"),
        ("%set s L\n%brackets s R", "s", "found the set"),
        ("%indent I D after L\n%indent I D after L", "%indent", "twice"),
        ("%indent I I after L", "I", "two kinds"),
        ("%indent I D", "", "expected `after`"),
        ("%indent I D after L continued 'é'", "'é'", "ASCII"),
        ("%indent Name D after L", "Name", "both become `Name`"),
    ] {
        assert_one_error(format!("NAME\nL\nR\n{text}"), blamed, words);
    }
}

#[test]
fn mistakes_in_conditions() {
    for (text, blamed, words) in [
        ("A 'a' after operands\n%set operand A", "operands", "did you mean `operand`"),
        ("A 'a' aftr A", "aftr", "did you mean `after`"),
        ("A after A", "after", "write ''"),
        ("A 'a' inside A", "A", "opens no bracket"),
        ("A 'a' inside s\nB\n%set s A B\n%brackets A B", "s", "`B` opens no bracket"),
        ("A 'a' at line_start", "line_start", "did you mean `line-start`"),
        ("A 'a' not first", "first", "no opposite"),
        ("A 'a' first first", "first", "repeated"),
        ("A 'a' before 'b' before 'b'", "before 'b'", "repeated"),
        ("A 'a' at end not at end", "not at end", "contradict"),
        ("A 'a' not at line-start at start", "at start", "contradict"),
        ("A 'a' at end before 'b'", "before 'b'", "contradict"),
        ("A 'a' after A after nothing", "after nothing", "contradict"),
        ("A 'a' after A not after A nothing", "not after A nothing", "contradict"),
        ("A 'a' before /b*/", "/b*/", "empty string"),
        ("A 'a' before 'b' | ''", "''", "`at end`"),
        ("A 'a' if match", "match", "no Rust identifier"),
        ("A 'a' if _", "_", "no Rust identifier"),
        ("A 'a' if h -> call h", "h", "both `if` and `call`"),
        ("A 'a' -> pop, after A", "after", "before the `->`"),
    ] {
        assert_one_error(text, blamed, words);
    }
}

#[test]
fn mistakes_in_actions() {
    for (text, blamed, words) in [
        ("A 'a' -> push txt\n%mode text", "txt", "did you mean `text`"),
        ("A 'a' pop", "pop", "put `->`"),
        ("A 'a' -> push", "", "name a mode"),
        ("A 'a' -> error ''", "''", "a message"),
        ("A 'a' -> call h, call h", "call h", "repeated"),
        ("A '' -> more", "''", "zero-width"),
        ("A '' -> join", "''", "zero-width"),
        ("A 'a' -> pop\nA 'a' -> more", "'a'", "different actions"),
        ("%mode m\nA 'a'\nB 'a' -> pop", "'a'", "same literal"),
    ] {
        assert_one_error(text, blamed, words);
    }
    let fates = ["skip", "hidden", "more", "join", "error 'no'"];
    for first in fates {
        for second in fates {
            let text = format!("A 'a' -> {first}, {second}");
            match (first, second) {
                ("hidden", "join") | ("join", "hidden") => drop(load(&text)),
                _ if first == second => assert_one_error(text, second, "repeated"),
                _ => assert_one_error(text, second, "only one of"),
            }
        }
    }
    for fate in &fates[1..] {
        assert_one_error(format!("A\n%skip 'a' -> {fate}"), fate, "needs a kind");
    }
}

#[test]
fn mistakes_in_closers_and_captures() {
    for (rule, blamed, words) in [
        ("'' .. 'b'", "''", "zero-width"),
        ("'a' | 'b' .. ''", "''", "closer is empty"),
        ("'a' .. /b*/", "/b*/", "can match the empty string"),
        ("'a' .. b", "b", "a literal or a pattern"),
        ("'a' .. 'b' | 'c'", "|", "only one closer"),
        ("'a' .. 'b' escape ''", "''", "escape is empty"),
        ("'a' .. 'b' escape 'b'", "'b'", "same as the closer"),
        ("'a' .. 'b' escape '{n}'", "'{n}'", "cannot repeat a capture"),
        ("'a' .. 'b' escape 'c' nested", "nested", "the order is"),
        ("'a' .. 'b' nested 'c'i", "'c'i", "cannot take `i`"),
        ("'a' .. 'a' nested", "'a'", "same as the closer"),
        ("/a/ .. 'b' nested", "nested", "literal opener"),
        ("'a'i .. 'b' nested", "nested", "literal opener"),
        ("/(?<n>a)/ .. 'b' nested 'c'", "nested", "with a capture"),
        ("'a' .. 'b' not before 'c'", "not before 'c'", "cannot take `before`"),
        ("'a' .. 'b' at end", "at end", "cannot take `at end`"),
        ("'a' .. 'b' if h", "if h", "cannot take `if`"),
        ("'a' .. '{n}'", "'{n}'", "does not capture"),
        ("/(?<m>a)/ .. '{n}'", "'{n}'", "does not capture"),
        ("/(?<n>a)+/ .. '{n}'", "/(?<n>a)+/", "inside a repeat"),
        ("/(?<n>a)|b/ -> push main", "/(?<n>a)|b/", "alternative"),
        ("/(?<n>a(?<m>b))/ .. 'c'", "/(?<n>a(?<m>b))/", "only one capture"),
        ("/(?<m>a)/ | '{m}'", "'{m}'", "no rule captures `m`"),
        ("'{n}{n}'", "'{n}{n}'", "only once"),
        ("'{n}'i as 'x'", "'{n}'i", "cannot take `i`"),
        ("'n' as 'x'", "'n'", "no capture to count"),
        ("'{n}' counting 'xy'", "'xy'", "one character"),
        ("'a' before 'b' | '{n}'", "'{n}'", "stand alone"),
    ] {
        assert_one_error(format!("A {rule}\nZ /(?<n>z)/ -> push main"), blamed, words);
    }
}

#[test]
fn context_is_limited() {
    for (line, most, words) in [
        ("\n%mode m@ extends main", limits::MODES - 1, "1000 modes"),
        ("\n%set s@ A", limits::SETS, "1000 sets"),
        (" if h@", limits::CONDITIONS, "100 conditions"),
        ("\nK@ '' after A", limits::ZERO_WIDTH_RULES, "128 zero-width rules"),
        ("\nA 'k@' -> error 'e@'", limits::ERROR_MESSAGES, "2000 error messages"),
        ("\nA 'k@' after A", limits::CONTEXT_RULES, "2000 rules with context"),
    ] {
        let file = |count| {
            (0..count).fold("A 'a'".to_owned(), |text, n| text + &line.replace('@', &n.to_string()))
        };
        load(&file(most));
        for count in [most + 1, most + 5] {
            let (blamed, drawn) = refused(load_with(file(count).as_bytes(), &[]));
            assert!(blamed.len() == 1 && drawn.contains(words), "{drawn}");
        }
    }
}

#[test]
fn any_mixture_gives_a_grammar_or_errors_with_help() {
    let starts = ["A", "B", "%skip", "%set s", "%mode m", "%brackets", "%trivia", "%indent A B"];
    let pieces: Vec<_> =
        "A B s m main nothing 'a' '' 'é{n}' '{n' /a/ /(?<n>a)/ /(?<n>a)*b/ | .. nested \
        escape not after inside before at end first if extends continued -> , push pop more error"
            .split(' ')
            .collect();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..5_000 {
        let mut text = "A /(?<n>a)/ -> push main".to_owned();
        for _ in 0..random.usize(1..3) {
            text.extend(["\n", starts[random.usize(..starts.len())]]);
            for _ in 0..random.usize(..5) {
                text.extend([" ", pieces[random.usize(..pieces.len())]]);
            }
        }
        match load_with(text.as_bytes(), &[]).0 {
            Ok(grammar) => assert!(grammar.lexer.is_some(), "{text}"),
            Err(errors) => assert!(errors.iter().all(|error| error.help.is_some()), "{text}"),
        }
    }
}
