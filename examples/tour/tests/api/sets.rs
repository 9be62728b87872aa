use tour::script::TokenKind::{self, *};
use tour::script::{TokenSet, token_set};

#[test]
fn a_named_set_agrees_with_its_method() {
    for kind in TokenKind::ALL {
        assert_eq!(TokenKind::OPERAND_SET.contains(kind), kind.is_operand());
    }
}

#[test]
fn sets_combine_and_print() {
    const A: TokenSet = token_set(&[Name, Plusequal]);
    let b = TokenSet::from_iter([Plusequal, Rpar]);
    assert_eq!(A.union(b).to_string(), "NAME, `+=` or `)`");
    assert_eq!(A.intersection(b).to_string(), "`+=`");
    assert_eq!(A.difference(b).to_string(), "NAME");
    assert_eq!(A.difference(A).to_string(), "nothing");
}
