//! Tries the library on the host. For the real target, use `cargo build --lib --target …`.

fn main() {
    for pin in no_std::pins("SET p4 high\nset p13 low") {
        println!("{pin}");
    }
}
