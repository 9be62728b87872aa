//! `lexgen import` on ANTLR grammars. `oracles/antlr/check` compares the tokens with ANTLR's own.

#![cfg(feature = "cli")]

mod support;

use support::Scratch;

/// The exit status, the output file and the messages. The file holds `old` beforehand.
fn import(grammar: &str) -> (i32, String, String) {
    let scratch = Scratch::new();
    scratch.write("G.g4", grammar);
    scratch.write("Tokens", "old");
    let mut command = scratch.command(env!("CARGO_BIN_EXE_lexgen"), "import G.g4 -o Tokens");
    let output = command.output().unwrap();
    let messages = String::from_utf8(output.stderr).unwrap();
    (output.status.code().unwrap(), scratch.read("Tokens"), messages)
}

#[test]
fn keeps_names_order_and_comments() {
    let grammar = r"/* Sums. */
grammar G;
sum : NUMBER ('+' | '-') NUMBER ;

// Words
IF : I F ;
MINUS : '-' ;
NUMBER : DIGIT+ ; // whole
NAME : ('a'..'z' | '_')+ ;
SIN : 'sin' ;
fragment DIGIT : [0-9] ;
fragment I : [iI] ;
fragment F : [fF] ;
SPACE : [ \t]+ -> channel(HIDDEN) ;
";
    let expected = r"# Sums.

%names keep
%bom keep

T__0 '+'

# Words
IF         'if'i
MINUS      '-'
NUMBER     /{DIGIT}+/  # whole
NAME       /[_a-z]+/
# 'sin' never matches, since NAME takes it first.
SIN
%let DIGIT /[0-9]/
SPACE      /[\t ]+/  -> hidden
";
    assert_eq!(import(grammar), (0, expected.to_owned(), String::new()));
}

#[test]
fn rewrites_what_would_mean_something_else() {
    for (rules, expected) in [
        ("S : '<' ~'>'* '>' | '<>>' .*? '!' ;", "S /<[^>]*>/ | /<>>(?s:.)*?!/\n"),
        ("C : '<' .*? ('>' | EOF) ;", "C /<(?s:.)*/  except /<(?s:.)*>(?s:.)*/  at end\n"),
        ("A : 'a' A | 'b' ;", "A /a*b/\n"),
        ("N : [0-9] ('e' N)* ;", "N /([0-9]e)*[0-9]/\n"),
        ("ALL_ : 'all' ;", "%mode main  # literals alone would give no lexer\n\nALL_ 'all'\n"),
        ("A : '[a-z]' ;", "%allow quoted-pattern\nA '[a-z]'\n"),
        ("P : '(' (P | ~[()])* ')' ;", "P '(' .. ')' nested\n"),
        ("W : ' '* -> skip ;", "W / +/  -> skip\n"),
        ("A : 'if' ; B options { caseInsensitive = true; } : 'if' ;", "B /(?i-u:if)/\n"),
        ("A : 'a' -> pushMode(M) ; mode M; B : 'b' -> popMode ;", "%may-end M\n"),
    ] {
        let (status, text, messages) = import(&format!("lexer grammar G; {rules}"));
        assert_eq!((status, &messages[..]), (0, ""), "{rules}");
        assert!(text.contains(expected), "{rules}\n{text}");
    }
}

#[test]
fn marks_what_it_cannot_carry_over() {
    for (rules, cause) in [
        ("A : 'a' {ready()}? ;", "the predicate `{ready()}?`"),
        ("A : 'a' { if (x) { y('}'); } } ;", "the action `{ if (x) { y('}'); } }`"),
        ("options { superClass = Base; } A : 'a' ;", "the lexer extends `Base`"),
        ("C : '/*' (C | .)*? '*/' ;", "`nested` only counts"),
        ("P : '(' (P | ~[()])* ')' ; L : '(' ;", "another rule starts as"),
        (r"A : [a\p{InArabic}] ;", "patterns lack ANTLR's property `InArabic`"),
    ] {
        let (status, text, messages) = import(&format!("lexer grammar G;\n{rules}"));
        assert_eq!(status, 1, "{rules}");
        assert!(text.contains(&format!("# TODO: {cause}")), "{text}");
        assert!(messages.contains(cause) && messages.contains("G.g4:2:"), "{messages}");
    }
}

#[test]
fn refuses_a_bad_grammar_and_leaves_the_output() {
    let doubling: String = (0..40).map(|n| format!("R{n} : R{0} R{0} ;", n + 1)).collect();
    let chain: String = (0..5000).map(|n| format!("R{n} : R{} ;", n + 1)).collect();
    for (rules, cause) in [
        ("A : 'a ;", "unclosed literal"),
        ("A : 'a' { ;", "unclosed code"),
        ("A : 'a'", "expected a literal"),
        ("A : B ;", "no rule is called `B`"),
        (r"A : '\q' ;", r"`\q` is no escape"),
        ("import Missing; A : 'a' ;", "cannot read Missing.g4"),
        (&format!("A : {}", "(".repeat(10_000)), "groups are nested more than"),
        (&format!("{doubling} R40 : 'a' ;"), "parts"),
        (&chain, "rules are nested more than"),
    ] {
        let (status, text, messages) = import(&format!("lexer grammar G; {rules}"));
        assert_eq!((status, &text[..]), (2, "old"), "{cause}");
        assert!(messages.contains(cause), "{messages}");
    }
}
