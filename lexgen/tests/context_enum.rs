//! What sets, modes and conditions do to the generated enum and its look-ups.

mod support;

use support::{Scratch, generate};

/// What `body` prints, beside the enum for `tokens`.
fn run(tokens: &str, body: &str) -> String {
    let scratch = Scratch::new();
    let mut file = syn::parse_file(&generate(&scratch.write("Tokens", tokens))).unwrap();
    file.items.retain(is_part_of_enum);
    scratch.write("token.rs", prettyplease::unparse(&file));
    scratch.run_program(&format!(
        "#[allow(dead_code)] mod token; use token::*; fn main() {{ {body} }}"
    ))
}

/// Bare rustc has no runtime, so the lexer is left out.
fn is_part_of_enum(item: &syn::Item) -> bool {
    match item {
        syn::Item::Enum(item) => item.ident == "TokenKind",
        syn::Item::Const(item) => item.ident == "N_TOKENS",
        syn::Item::Fn(item) => item.sig.ident == "one_char" || item.sig.ident == "longest_literal",
        syn::Item::Impl(item) => {
            let ends_in = |path: &syn::Path, name| path.segments.last().unwrap().ident == name;
            matches!(&*item.self_ty, syn::Type::Path(it) if ends_in(&it.path, "TokenKind"))
                && item
                    .trait_
                    .as_ref()
                    .is_none_or(|(path, _)| ends_in(path, "Debug") || ends_in(path, "Display"))
        }
        _ => false,
    }
}

#[test]
fn each_set_is_a_method_in_a_small_or_large_enum() {
    for count in [10, 300] {
        let kinds: String = (0..count).map(|n| format!("K{n}\n")).collect();
        let all = kinds.replace('\n', " ");
        let tokens = format!("{kinds}%set SomeOf K9 run\n%set run K1 K2 K3 K5\n%set all {all}");
        let body = r#"
            const _: () = assert!(TokenKind::K1.is_run());
            assert!(TokenKind::ALL.iter().all(|kind| kind.is_all()));
            print!("{:?}", Vec::from_iter(TokenKind::ALL.iter().filter(|kind| kind.is_some_of())));"#;
        assert_eq!(run(&tokens, body), "[K1, K2, K3, K5, K9]");
    }
}

#[test]
fn a_set_keeps_its_comment() {
    let rust = generate(&Scratch::new().write("Tokens", "A\n%set operand A # Ends a <value>."));
    assert!(rust.contains(r"/// Ends a \<value\>."), "{rust}");
}

#[test]
fn look_ups_see_the_start_mode() {
    let tokens = "
        %mode base
        INHERITED 'i'
        BEATEN    'o'
        %mode main extends base
        SOMETIMES 'i' | 's' at start
        OWN       'o'
        STRING    'q' .. 'q'
        END       '' at end
        %mode other
        ELSEWHERE 'e'
        STRING    'z'";
    let body = r#"
        println!("{:?}", ['i', 'o', 's', 'q', 'e'].map(one_char));
        print!("{:?}", [TokenKind::String, TokenKind::End, TokenKind::Elsewhere].map(TokenKind::literal));"#;
    let expected = "[Some(Inherited), Some(Own), Some(Sometimes), None, None]\n\
        [Some(\"z\"), None, Some(\"e\")]";
    assert_eq!(run(tokens, body), expected);
}

#[test]
fn a_kind_with_a_pattern_is_displayed_by_name() {
    let body = r#"print!("{} {}", TokenKind::Number, TokenKind::Plus);"#;
    assert_eq!(run("NUMBER 'inf' | /[0-9]+/\nPLUS '+'", body), "NUMBER `+`");
}
