//! Works out which version of logos an enum is for.

use std::path::Path;

use lexgen::internals::input::Inputs;

use super::syntax::Enum;

/// The second number of a version: 16 for 0.16.
pub type Version = u32;

/// The newest version known, which replaced the engine.
pub const LATEST: Version = 16;

/// Attributes that only one version has settle it. Those of "0.15 or earlier" leave it open.
pub fn of(item: &Enum, path: &Path) -> Version {
    match item.sign_of_version {
        Some(version @ (12 | LATEST)) => version,
        newest => in_nearest_manifest(path).unwrap_or(LATEST).min(newest.unwrap_or(LATEST)),
    }
}

/// A manifest that gives no version is passed over, since its workspace's may.
fn in_nearest_manifest(path: &Path) -> Option<Version> {
    let path = path.canonicalize().ok()?;
    let manifests = path.ancestors().skip(1).map(|folder| folder.join("Cargo.toml"));
    manifests.filter(|manifest| manifest.is_file()).find_map(|manifest| {
        in_manifest(&String::from_utf8_lossy(&Inputs::default().read(&manifest).ok()?))
    })
}

/// Follows the usual layouts of a dependency, rather than all of TOML.
fn in_manifest(text: &str) -> Option<Version> {
    let mut table = "";
    text.lines().find_map(|line| {
        let line = line.split('#').next()?.trim();
        if line.starts_with('[') {
            table = line;
        }
        let (key, value) = line.split_once('=')?;
        let is_logos = match key.trim() {
            "logos" | "logos.version" => table.ends_with("dependencies]"),
            "version" => table.ends_with("dependencies.logos]"),
            _ => value.replace(' ', "").contains("package=\"logos\""),
        };
        let mut strings = value.split(['"', '\'']).filter(|_| is_logos);
        let rest = strings.find_map(|it| it.trim_start_matches(['^', '~', '=']).strip_prefix("0."));
        rest?.split('.').next()?.parse().ok()
    })
}
