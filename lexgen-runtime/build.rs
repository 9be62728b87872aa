//! Fingerprints this crate's code, so that it can refuse tables written for any other.
//!
//! What the tables mean is spread over the whole engine, so no list of files or number kept by hand
//! could be trusted.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo:rerun-if-changed=src");
    let mut hash = Fnv::default();
    add_folder(Path::new("src"), &mut hash)?;
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    let invocation = format!("define_fingerprint!(\"{:016x}\");\n", hash.finish());
    fs::write(out_dir.join("fingerprint.rs"), invocation)
}

fn add_folder(folder: &Path, hash: &mut Fnv) -> io::Result<()> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name());
    }
    names.sort();
    // Editors keep their locks and drafts in hidden files.
    for name in names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b".")) {
        let path = folder.join(name);
        if path.is_dir() {
            add_folder(&path, hash)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            add_code(&fs::read_to_string(path)?, hash);
        }
    }
    Ok(())
}

/// Leaves out lines of comment, indentation and the form of line ends, which Git may change.
fn add_code(text: &str, hash: &mut Fnv) {
    for line in text.lines().map(str::trim_ascii) {
        if !line.is_empty() && !line.starts_with("//") {
            hash.write(line.as_bytes());
            hash.write(b"\n");
        }
    }
}

/// FNV-1a. The standard library's hash may differ between releases of Rust.
struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
