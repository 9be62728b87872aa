// Part of the programs that mirror.rs compiles: holds generated look-ups to a slow, obvious search.

/// A kind's name, one of its literals, and whether that has `i`.
type Rule = (&'static str, &'static str, bool);

fn same_letter(a: char, b: char) -> bool {
    a.is_ascii() == b.is_ascii() && a.to_uppercase().eq(b.to_uppercase())
}

/// The name and length of the longest literal that starts `text`. The earlier rule wins a tie.
fn slow_longest(rules: &[Rule], text: &str) -> Option<(&'static str, usize)> {
    let attempt = |&(name, literal, any_case): &Rule| {
        let mut rest = text.chars();
        let fits = |a| rest.next().is_some_and(|b| a == b || any_case && same_letter(a, b));
        literal.chars().all(fits).then(|| (name, text.len() - rest.as_str().len()))
    };
    rules.iter().rev().filter_map(attempt).max_by_key(|&(_, length)| length)
}

/// Each literal in several cases, cut short and run on, and all short texts of their characters.
fn probes(rules: &[Rule]) -> std::collections::BTreeSet<String> {
    let mut probes = std::collections::BTreeSet::from([String::new()]);
    for &(_, literal, _) in rules {
        let kelvin = literal.replace('k', "\u{212a}");
        for text in [literal.to_owned(), literal.to_uppercase(), literal.to_lowercase(), kelvin] {
            probes.extend(text.char_indices().map(|(end, _)| text[..end].to_owned()));
            probes.extend(["", "\0", "=", "a", "é"].map(|tail| format!("{text}{tail}")));
        }
    }
    let mut alphabet: Vec<char> = rules.iter().flat_map(|rule| rule.1.chars()).collect();
    alphabet.sort();
    alphabet.dedup();
    alphabet.truncate(12);
    for a in &alphabet {
        for b in &alphabet {
            probes.insert(format!("{a}{b}"));
            probes.extend(alphabet.iter().map(|c| format!("{a}{b}{c}")));
        }
    }
    probes
}

/// Checks the generated `$module` against its rules, then prints its kinds' names on one line.
macro_rules! check_lookups {
    ($module:ident, $rules:expr) => {{
        use $module::*;
        let rules: &[Rule] = $rules;
        for text in probes(rules) {
            let place = format!("{text:?} in {}", stringify!($module));
            let longest = slow_longest(rules, &text);
            assert_eq!(longest_literal(&text).map(|(k, n)| (k.name(), n)), longest, "{place}");

            let whole = longest.filter(|&(_, length)| length == text.len()).map(|(name, _)| name);
            assert_eq!(TokenKind::from_literal(&text).map(TokenKind::name), whole, "{place}");

            let by_width = match text.chars().collect::<Vec<_>>()[..] {
                [a] => one_char(a),
                [a, b] => two_chars(a, b),
                [a, b, c] => three_chars(a, b, c),
                _ => continue,
            };
            assert_eq!(by_width.map(TokenKind::name), whole, "{place}");
        }
        for (number, kind) in (0_u16..).zip(TokenKind::ALL) {
            assert_eq!(u16::from(kind), number);
            let squashed = |name: &str| name.replace('_', "").to_lowercase();
            assert_eq!(squashed(&format!("{kind:?}")), squashed(kind.name()));
            assert_eq!(TokenKind::try_from(number), Ok(kind));
            assert_eq!(TokenKind::from_name(kind.name()), Some(kind));
            assert_eq!(kind.literal(), rules.iter().find(|r| r.0 == kind.name()).map(|r| r.1));
        }
        assert_eq!(TokenKind::from_name("no such name"), None);
        assert_eq!(TokenKind::from_index(N_TOKENS as u16), None);
        assert_eq!(size_of::<TokenKind>(), if N_TOKENS <= 256 { 1 } else { 2 });
        println!("{}", TokenKind::ALL.map(TokenKind::name).join(" "));
    }};
}
