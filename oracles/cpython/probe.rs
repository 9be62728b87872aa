//! Prints the `match` lines of `probe.c`, from the look-ups in a generated `token.rs` beside it.

#[allow(dead_code)]
mod token;

fn main() {
    for a in 0..=u8::MAX {
        if let Some(kind) = token::one_char(a.into()) {
            println!("match {a}: {}", u16::from(kind));
        }
        for b in 0..=u8::MAX {
            if let Some(kind) = token::two_chars(a.into(), b.into()) {
                println!("match {a} {b}: {}", u16::from(kind));
            }
            for c in 0..=u8::MAX {
                if let Some(kind) = token::three_chars(a.into(), b.into(), c.into()) {
                    println!("match {a} {b} {c}: {}", u16::from(kind));
                }
            }
        }
    }
}
