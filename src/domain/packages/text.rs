//! The hash by which a file is recognised wherever it was installed.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::{memchr, memmem};
use regex::bytes::Regex;

use super::{WHOLE_PACKAGE, sha256};

/// A larger file is taken as it is.
pub const TEXT_BYTES: usize = 4 << 20;

/// The SHA-256 of a text without what a checkout or our registry may have changed in it: carriage
/// returns, a byte order mark, and the paths that lead into [`WHOLE_PACKAGE`]. `None` if it has
/// none of these.
pub fn text_sha256(bytes: &[u8]) -> Option<String> {
    static DETOURS: LazyLock<Regex> = LazyLock::new(|| {
        let base = format!(r"(?:\.\./)*{WHOLE_PACKAGE}");
        let in_a_source = format!(r#"(")\./{base}(?:/[^"]*?)??/\./"#);
        let in_a_path = format!(r#"join\(\\?"/\\?", \[(path\.module), \\?"{base}[^"]*"\]\)"#);
        Regex::new(&format!("{in_a_source}|{in_a_path}")).expect("it is valid")
    });

    if bytes.len() > TEXT_BYTES || memchr(0, bytes).is_some() {
        return None;
    }
    let mut text = Cow::from(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
    if memchr(b'\r', &text).is_some() {
        text.to_mut().retain(|byte| *byte != b'\r');
    }
    if memmem::find(&text, WHOLE_PACKAGE.as_bytes()).is_some() {
        text = DETOURS.replace_all(&text, b"$1$2").into_owned().into();
    }
    (text.len() != bytes.len()).then(|| sha256(&text))
}

#[test]
fn only_line_ends_and_our_own_detours_do_not_count() {
    let clean = "source = \"../lib\"\nfile(\"${path.module}/../x\")\n";
    assert_eq!(text_sha256(clean.as_bytes()), None);
    for changed in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace("../lib", "./../_package/net/sub/./../lib"),
        clean.replace("path.module", r#"join("/", [path.module, "_package/net"])"#),
    ] {
        assert_eq!(text_sha256(changed.as_bytes()), Some(sha256(clean.as_bytes())), "{changed}");
    }
    assert_eq!(text_sha256(b"\0binary\r\n"), None);
}
