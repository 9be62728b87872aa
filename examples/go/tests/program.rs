//! The program, run on a package.

use std::{fs, path::Path, process::Command};

#[test]
fn lists_pragmas_and_errors_in_file_order() {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("go-package");
    fs::create_dir_all(&package).unwrap();
    fs::write(package.join("a.go"), "//go:build unix\r\n\r\n//go:noinline\r\n").unwrap();
    fs::write(package.join("b.go"), "`\n//go:quoted`\n//go:embed x\n089,").unwrap();
    fs::write(package.join("notes.txt"), "//go:ignored").unwrap();

    let mut command = Command::new(env!("CARGO_BIN_EXE_go-lexer"));
    let output = command.arg(".").current_dir(&package).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap().replace('\\', "/");
    assert_eq!(
        text(output.stdout),
        "./a.go:1: //go:build unix\n./a.go:3: //go:noinline\n./b.go:3: //go:embed x\n\
         files: 2, tokens: 7\n"
    );
    assert_eq!(text(output.stderr), "./b.go:4: bad token \"089\"\n");
    assert_eq!(output.status.code(), Some(1));
}
