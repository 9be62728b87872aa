//! Writes files that follow the syntax of Tokens, with no regard for sense.

use fastrand::Rng;

use crate::random::{one_in, pick};

/// Each symbol, with its choices between `¦`. In a choice, `‹symbol›` stands for one of its own.
const SYNTAX: &[(&str, &str)] = &[
    (
        "line",
        "‹rule›¦‹rule›¦‹rule›¦‹rule›¦‹rule›¦‹rule› #‹remark›¦#‹remark›¦‹directive›¦‹directive›",
    ),
    (
        "directive",
        "%skip ‹spellings›‹conditions›‹actions›¦%let a /‹regex›/¦%error ‹kind›¦%bom keep¦\
        %names keep¦%unmatched join¦%unclosed opener¦\
        %set ‹set› ‹members›¦%trivia ‹members›¦%brackets ‹kind› ‹kind›¦%mode ‹mode›¦%mode main¦\
        %mode ‹mode› extends ‹target›¦%mode ‹mode› extends ‹target› ‹target›¦\
        %indent ‹kind› ‹kind› after ‹members›¦%indent ‹kind› ‹kind› after ‹kind› continued ‹literal›¦\
        %include \"ok-non-ascii.tokens\"",
    ),
    (
        "rule",
        "‹kind› ‹spellings›¦‹kind› ‹spellings›‹actions›¦‹kind› ‹spellings›‹conditions›‹actions›¦\
        ‹kind› ''‹conditions›‹actions›¦‹kind› ‹spellings› ‹closer›‹conditions›‹actions›¦\
        ‹kind› ‹capturing› .. ‹template›‹actions›¦‹kind› ‹capturing›‹conditions› -> ‹change›¦\
        ‹kind› ‹template›‹conditions›‹actions›",
    ),
    ("spellings", "‹spelling›¦‹spelling›¦‹spelling› | ‹spellings›"),
    ("spelling", "‹literal›¦‹literal›¦‹literal›i¦r‹literal›¦/‹regex›/¦/‹regex›/¦/‹atom›‹regex›/"),
    (
        "literal",
        "'‹character›'¦'‹character›'¦\"‹character›‹character›\"¦'‹character›''‹character›‹character›'",
    ),
    (
        "character",
        r"a¦a¦b¦k¦S¦0¦_¦ ¦\n¦\t¦\r¦(¦)¦{¦}¦*¦/¦#¦`¦<¦\\¦\'¦\x22¦\0¦\x7f¦é¦ß¦İ¦語¦🦀¦\ufeff¦\u202e¦\U0010ffff",
    ),
    ("template", "'{c}'¦'‹character›{c}'¦'{c}‹character›'¦'‹character›{c}‹character›'"),
    (
        "capturing",
        "/‹atom›(?<c>‹regex›)/¦/(?<c>‹regex›)‹atom›/¦/‹regex›(?<c>‹regex›)‹regex›/¦/(?<c>‹regex›)/",
    ),
    (
        "closer",
        ".. ‹literal›¦.. ‹literal› nested¦.. ‹literal› escape ‹literal›¦\
        .. ‹literal› nested ‹literal› escape ‹literal›",
    ),
    (
        "regex",
        "‹atom›¦‹atom›¦‹atom›‹repeat›¦‹atom›‹repeat›¦‹regex›‹regex›¦(‹regex›|‹regex›)¦\
        (?‹flag›:‹regex›)¦(‹regex›)‹repeat›",
    ),
    (
        "atom",
        r"a¦a¦b¦ab¦k¦0¦\ ¦\n¦é¦語¦\/¦\*¦.¦[a-z]¦[a-z]¦[^a]¦[^\n]¦[ \t\n]¦[0-9é]¦\s¦\d¦\p{Greek}¦[^\x00-\x7f]¦()¦{a}¦[a&&b]¦\x{feff}",
    ),
    ("repeat", "+¦+¦*¦*¦?¦*?¦+?¦??¦{0}¦{2}¦{0,3}¦{2,}¦{1,2}?¦{70}"),
    ("flag", "i¦s¦x¦U¦-u¦i-u¦R"),
    ("conditions", "¦ ‹condition›¦ ‹condition›¦ ‹condition›‹conditions›"),
    (
        "condition",
        "‹reversible›¦‹reversible›¦‹reversible›¦not ‹reversible›¦not ‹reversible›¦first¦if ‹test›",
    ),
    (
        "reversible",
        "after ‹members›¦inside ‹members›¦before ‹spellings›¦before ‹template›¦at start¦at line-start¦at end",
    ),
    ("members", "‹kind›¦‹kind›¦‹set›¦nothing¦‹kind› ‹members›"),
    (
        "actions",
        "¦¦ -> ‹action›¦ -> ‹action›¦ -> ‹action›, ‹change›¦ -> ‹action›, ‹action›, ‹action›",
    ),
    ("action", "hidden¦skip¦more¦join¦error ‹literal›¦call ‹call›¦‹change›¦‹change›"),
    ("change", "push ‹target›¦push ‹target›¦pop¦pop¦switch ‹target›¦push ‹target› next-line"),
    ("target", "main¦‹mode›¦‹mode›"),
    (
        "remark",
        "‹character›¦ ```¦ [a]¦ */¦ /*¦     indented¦\u{202e}¦\t<b>¦\"#¦ - a¦‹remark›‹remark›",
    ),
];

/// The symbols that stand for names, and how many names a file has for each.
const NAMED: [(&str, usize); 5] = [("kind", 7), ("set", 2), ("mode", 2), ("test", 1), ("call", 2)];

struct Inventor<'a> {
    rng: &'a mut Rng,
    names: Vec<(&'static str, &'a str)>,
    text: String,
}

/// A file whose kinds, sets, modes and hooks are called by some of `names`.
pub fn invent(rng: &mut Rng, names: &[String]) -> String {
    let symbols = NAMED.into_iter().flat_map(|(symbol, count)| vec![symbol; count]);
    let names = Vec::from_iter(symbols.map(|symbol| (symbol, &rng.choice(names).unwrap()[..])));
    let mut inventor = Inventor { rng, names: names.clone(), text: String::new() };
    for _ in 0..inventor.rng.usize(..20) {
        inventor.write("‹line›\n");
    }
    // A large enum is written in other ways.
    if one_in(inventor.rng, 20) {
        (0..300).for_each(|number| inventor.write(&format!("K{number} '‹character›{number}'\n")));
    }
    // Every name is declared, so that few lines are refused.
    let has_modes = inventor.text.contains("->");
    for (symbol, name) in names {
        match symbol {
            "kind" => inventor.write(&format!("{name}\n")),
            "set" => inventor.write(&format!("%set {name} ‹kind›\n")),
            "mode" if has_modes => inventor.write(&format!("%mode {name}\n‹rule›\n")),
            _ => {}
        }
    }
    inventor.text
}

impl Inventor<'_> {
    fn write(&mut self, mut choice: &str) {
        while let Some((before, rest)) = choice.split_once('‹') {
            let (symbol, after) = rest.split_once('›').unwrap();
            self.text += before;
            let rules = SYNTAX.iter().chain(&self.names).filter(|(name, _)| *name == symbol);
            let choices = Vec::from_iter(rules.flat_map(|(_, choices)| choices.split('¦')));
            let chosen = pick(self.rng, &choices);
            self.write(chosen);
            choice = after;
        }
        self.text += choice;
    }
}
