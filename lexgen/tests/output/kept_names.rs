//! With `%names keep`, no variant may hide another member of its enum.

use std::collections::BTreeSet;

use syn::{ImplItem, Item, Type};

use crate::support::loading::assert_one_error;
use crate::support::{Scratch, generate};

/// Has each construct that adds a member, and the kind that moves the list of kinds to `ALL_`.
const TOKENS: &str = "%names keep\nALL 'all'i\nPLUS '+' | 'é'\nNAME /[a-z]+/ -> scan finish, push other\n\
                      %set words ALL NAME\n%value NAME &str\n%mode other\n";

/// The members of the inherent `impl`s of the enums that have a variant for each kind.
fn members(rust: &str) -> BTreeSet<String> {
    let has_kinds = |owner: &Type| {
        matches!(owner, Type::Path(it)
            if ["TokenKind", "TokenValue"].iter().any(|name| it.path.segments[0].ident == name))
    };
    let members = syn::parse_file(rust).unwrap().items.into_iter().flat_map(|item| match item {
        Item::Impl(it) if it.trait_.is_none() && has_kinds(&it.self_ty) => it.items,
        _ => Vec::new(),
    });
    let name = |member| match member {
        ImplItem::Const(it) => it.ident.to_string(),
        ImplItem::Fn(it) => it.sig.ident.to_string(),
        _ => panic!("an inherent member is a constant or a function"),
    };
    members.map(name).collect()
}

#[test]
fn a_kind_with_the_name_of_any_member_is_refused() {
    let scratch = Scratch::new();
    let many = String::from_iter((0..300).map(|number| format!("K{number} '{number:04}'\n")));
    for tokens in [TOKENS.to_owned(), many + TOKENS] {
        let members = members(&generate(&scratch.write("Tokens", &tokens)));
        assert!(["kind", "ALL_", "WORDS_SET"].iter().all(|&name| members.contains(name)));
        for member in members {
            assert_one_error(format!("{tokens}{member}"), &member, "has a member called");
        }
    }
}
