//! Definitions, references, renaming and hovers.

use serde_json::Value;

use crate::client::{Editor, list, range};

const RULES: &str = "\
%let text /[a-z]/
%keywords word 'if else end' not after ELSE
OP.plus '+' -> push text
OP      '-' after OP.plus word
%mode text extends main
NAME    /{text}+/ -> pop
%set text NAME OP
%test \"+a\" OP[+] NAME[a]
";

fn places(editor: &mut Editor, method: &str, name: &str, at: [usize; 2]) -> String {
    let show = |it: &Value| {
        let file = it["uri"].as_str().unwrap().rsplit('/').next().unwrap();
        format!("{}{}", file.trim_start_matches("Tokens"), range(&it["range"]))
    };
    Vec::from_iter(list(&editor.ask(method, name, at)).iter().map(show)).join(" ")
}

/// `text`, which is ASCII, after a rename.
fn renamed(text: &str, at: [usize; 2], new: &str) -> Result<String, String> {
    let mut editor = Editor::with(text);
    let mut params = editor.place("Tokens", at);
    params["newName"] = new.into();
    let edit = editor.request("textDocument/rename", params)?;
    let mut lines = Vec::from_iter(text.split('\n').map(str::to_owned));
    for edit in list(&edit["changes"][editor.uri("Tokens")]).iter().rev() {
        let number = |end: &str, part: &str| edit["range"][end][part].as_u64().unwrap() as usize;
        let columns = number("start", "character")..number("end", "character");
        lines[number("start", "line")].replace_range(columns, edit["newText"].as_str().unwrap());
    }
    Ok(lines.join("\n"))
}

#[test]
fn each_sort_of_name_is_followed() {
    let mut editor = Editor::with(RULES);
    for (at, definitions, references) in [
        ([5, 11], "0:5-9", "0:5-9 5:10-14"),
        ([2, 22], "4:6-10", "2:20-24 4:6-10"),
        ([6, 5], "6:5-9", "6:5-9"),
        ([3, 27], "1:10-14", "1:10-14 3:26-30"),
        ([1, 40], "1:19-23", "1:39-43 1:19-23"),
        ([6, 16], "2:0-2 3:0-2", "2:0-2 3:0-2 3:18-20 6:15-17 7:11-13"),
        ([3, 22], "2:3-7", "2:3-7 3:21-25"),
    ] {
        assert_eq!(places(&mut editor, "definition", "Tokens", at), definitions);
        assert_eq!(places(&mut editor, "references", "Tokens", at), references);
    }
}

#[test]
fn files_that_share_an_include_share_its_names() {
    let mut editor = Editor::new();
    editor.save("shared", "A 'a'");
    editor.open("one", "%include 'shared'\nB 'b' after A");
    editor.open("two", "%include 'shared'\nB 'b' after A");
    assert_eq!(
        places(&mut editor, "references", "one", [1, 12]),
        "one1:12-13 shared0:0-1 two1:12-13"
    );
    assert_eq!(places(&mut editor, "references", "one", [1, 0]), "one1:0-1");
}

#[test]
fn a_rename_changes_every_mention_and_no_other() {
    assert_eq!(renamed(RULES, [3, 0], "SIGN"), Ok(RULES.replace("OP", "SIGN")));
    assert_eq!(renamed(RULES, [2, 4], "add"), Ok(RULES.replace("plus", "add")));
    assert_eq!(renamed(RULES, [1, 11], "key"), Ok(RULES.replace(" word", " key")));
    let fragment = RULES.replace("let text", "let x").replace("{text}", "{x}");
    assert_eq!(renamed(RULES, [0, 5], "x"), Ok(fragment));
    let mode = RULES.replace("push text", "push x").replace("mode text", "mode x");
    assert_eq!(renamed(RULES, [4, 6], "x"), Ok(mode));
}

#[test]
fn a_renamed_keyword_gets_its_own_line() {
    let before = "%keywords word 'if else end'i not after ELSE\r\nA 'a' after ELSE";
    let after = "%keywords word 'if'i not after OR\r\nOR 'else'i not after OR\r\n\
        %keywords word 'end'i not after OR\r\n%set word OR\r\nA 'a' after OR";
    assert_eq!(renamed(before, [1, 12], "OR").as_deref(), Ok(after));
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    for (text, at, new, refusal) in [
        (RULES, [3, 0], "NAME", "the name `NAME` is taken"),
        (RULES, [3, 0], "a b", "`a b` is not a valid name"),
        (RULES, [3, 0], "Name", "that gives an error: `Name` and `NAME` both become"),
        (RULES, [1, 11], "after", "that gives an error"),
        ("%mode main\nA /a/", [0, 6], "x", "`main` or `x` has a meaning of its own"),
        ("A 'a'\nB 'b after A", [0, 0], "C", "mend this first: unclosed quote"),
        ("A /a/\n%test \"\" ERRORTOKEN", [1, 9], "B", "no line declares `ERRORTOKEN`"),
        ("A 'a' if hook", [0, 10], "x", "a hook is a method"),
        (r"%keywords k 'a\tb'", [0, 13], "C", "first write the list"),
    ] {
        let found = renamed(text, at, new).unwrap_err();
        assert!(found.starts_with(refusal), "{found}");
    }
}

#[test]
fn a_hover_shows_texts_that_the_rule_wins() {
    let mut editor = Editor::with("A 'a'\nNAME /[ab]/ | /c+/\nDOC '```' .. '```' # <b>\n");
    let mut hover = |at| editor.ask("hover", "Tokens", at)["contents"]["value"].take();
    let name = "```text\nNAME /[ab]/ | /c+/\n```\n\
        Matches, for example:\n```text\n\"b\"\n\"c\"\n\"ccc\"\n```\n";
    assert_eq!(hover([1, 0]), name);
    assert_eq!(hover([1, 7]), "Matches, for example:\n```text\n\"b\"\n```\n");
    let fenced = "````text\nDOC '```' .. '```' # <b>\n````\n\
        Matches, for example:\n````text\n\"```\" .. \"```\"\n````\n";
    assert_eq!(hover([2, 0]), fenced);
}
