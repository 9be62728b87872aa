//! Converts between paths and `file:` URIs. The `url` crate would bring in all of IDNA for this.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use gen_lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_');

/// A buffer that is no file, such as `untitled:1`, has its URI for a path.
pub fn to_path(uri: &Uri) -> PathBuf {
    let Some(rest) = uri.0.strip_prefix("file://") else { return uri.0.as_str().into() };
    let path = percent_decode_str(rest).decode_utf8_lossy();
    match path.strip_prefix('/') {
        Some(from_drive) if cfg!(windows) => from_drive.into(),
        Some(_) => path.as_ref().into(),
        None => format!("//{path}").into(),
    }
}

/// `path` must be absolute.
pub fn from_path(path: &Path) -> Uri {
    let path = path.to_string_lossy();
    let path = path.trim_start_matches(r"\\?\").replace(MAIN_SEPARATOR, "/");
    Uri(format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)))
}
