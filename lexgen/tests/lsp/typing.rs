//! Highlighting and completion, which must work on half-typed files.

use serde_json::Value;

use crate::client::{Editor, list, range};

/// Each token of `text`, which is open as `Tokens`, as `type[text]`.
fn colours(editor: &mut Editor, text: &str) -> Vec<String> {
    let data = editor.ask("semanticTokens/full", "Tokens", [0, 0])["data"].take();
    let data: Vec<usize> = serde_json::from_value(data).unwrap();
    let types = &editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let lines = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.encode_utf16())));
    let (mut line, mut start) = (0, 0);
    let show = |&[down, right, length, colour, _]: &[usize; 5]| {
        (line, start) = (line + down, if down == 0 { start + right } else { right });
        let text = String::from_utf16(&lines[line][start..start + length]).unwrap();
        format!("{}[{text}]", types[colour].as_str().unwrap())
    };
    data.as_chunks().0.iter().map(show).collect()
}

fn offers(editor: &mut Editor, line: &str) -> String {
    editor.change("Tokens", &format!("%let digit /0/\nA 'a'\n%set all A\n%mode text\n{line}"));
    let items = editor.ask("completion", "Tokens", [4, line.len()]);
    let label = |item: &Value| item["label"].as_str().unwrap().to_owned();
    Vec::from_iter(list(&items).iter().map(label)).join(" ")
}

#[test]
fn every_part_has_its_colour() {
    let text = "%set s A # 😀\nA /é{x}/ | '😀' after s -> push m, call f\n%value A &'s str # c";
    let expected = "keyword[%set] enum[s] enumMember[A] comment[# 😀] \
        enumMember[A] regexp[/é{] variable[x] regexp[}/] operator[|] string['😀'] keyword[after] \
        enum[s] operator[->] keyword[push] namespace[m] operator[,] keyword[call] method[f] \
        keyword[%value] enumMember[A] type[&'s str] comment[# c]";
    assert_eq!(colours(&mut Editor::with(text), text).join(" "), expected);
}

#[test]
fn a_test_is_coloured_up_to_a_fault_and_after_it() {
    let text = "%test \"a\" # b\n  A?[#] B[c";
    let expected =
        "keyword[%test] string[\"a\"] comment[# b] enumMember[A] string[?[#]] string[B[c]";
    assert_eq!(colours(&mut Editor::with(text), text).join(" "), expected);
}

#[test]
fn a_half_typed_line_leaves_the_next_coloured() {
    let mut editor = Editor::with("");
    for line in [
        r"A.b /(?x) [é{x}]\/ {x}/ .. '😀' not after B.c -> push m after A # é",
        "%test \"é\" A?[é] B # é",
        "%keywords k P_ 'if é'i at end",
        r"%keywords k 'a\tb \x63'",
        "%value A Vec<&'s str> by |it| \"#\"",
        "%include \"é\" ‘",
    ] {
        for (cut, _) in line.char_indices() {
            let text = format!("{}\nZ 'z'", &line[..cut]);
            editor.change("Tokens", &text);
            let found = colours(&mut editor, &text).join(" ");
            assert!(found.ends_with("enumMember[Z] string['z']"), "{text}: {found}");
            assert!(editor.ask("completion", "Tokens", [0, cut]).is_array());
            editor.ask("hover", "Tokens", [0, cut]);
        }
    }
}

#[test]
fn colours_go_on_past_the_limit_of_errors() {
    let text = "?\n".repeat(1001) + "Z";
    assert_eq!(colours(&mut Editor::with(&text), &text).last().unwrap(), "enumMember[Z]");
}

#[test]
fn completion_offers_what_could_come_next() {
    let mut editor = Editor::with("");
    for (line, expected) in [
        ("A 'b' after ", "A all"),
        ("A 'b' after A ", "after at before first if inside not A all"),
        ("A 'b' not a", "after at before inside"),
        ("A 'b' at line-", "end line-start new-line start token-end"),
        ("A 'b' -> push t", "main text"),
        ("%may-end text ", "main text"),
        ("%test \"a\" A[a] ", "A"),
        ("%test \"a\" # ", ""),
        ("%input ", "bytes lossy"),
        ("A /a{d", "digit"),
        (r"A /\p{", ""),
        ("A 'after ", ""),
        ("A 'b' # after ", ""),
    ] {
        assert_eq!(offers(&mut editor, line), expected, "{line}");
    }
    assert!(offers(&mut editor, "A 'b' -> ").contains("open-block"));
    assert!(offers(&mut editor, "%allow ").contains("never-wins"));
    assert!(offers(&mut editor, "%ma").contains("%may-end"));
    let items = editor.ask("completion", "Tokens", [4, 3]);
    assert_eq!(range(&items[0]["textEdit"]["range"]), "4:0-3");
}
