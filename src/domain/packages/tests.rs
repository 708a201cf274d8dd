use super::*;

/// Each file is a path and its content, or `-> target` for a link.
pub fn package_of(directory: &str, files: &[(&str, &str)]) -> Package {
    let file = |&(path, content): &(&str, &str)| {
        let target = content.strip_prefix("-> ");
        let bytes = target.unwrap_or(content).as_bytes();
        let is_large = bytes.len() > CHUNK_BYTES;
        PackageFile {
            path: path.into(),
            kind: if target.is_some() { PackageFileKind::Link } else { PackageFileKind::File },
            size: bytes.len(),
            sha256: sha256(bytes),
            chunks: bytes.chunks(CHUNK_BYTES).filter(|_| is_large).map(sha256).collect(),
            target: target.unwrap_or_default().into(),
            text_sha256: text_sha256(bytes),
        }
    };
    Package { directory: directory.into(), files: files.iter().map(file).collect() }
}

#[test]
fn links_become_what_they_lead_to() {
    let package = package_of(
        "m",
        &[
            ("lib/a.tf", "a"),
            ("lib/deep/b", "-> ../a.tf"),
            ("m/dir", "-> ../lib/"),
            ("m/nothing", "-> ../gone"),
            ("m/twice.tf", "-> dir/deep/../deep/b"),
        ],
    );
    package.check().unwrap();
    let files = package.without_links().unwrap();
    assert!(files.iter().all(|(_, file)| file.path == "lib/a.tf"));
    let paths: Vec<_> = files.iter().map(|(path, _)| path).collect();
    assert_eq!(paths, ["lib/a.tf", "lib/deep/b", "m/dir/a.tf", "m/dir/deep/b", "m/twice.tf"]);
}

#[test]
fn what_could_not_be_unpacked_safely_is_refused() {
    let refusals: [(&[_], _); 12] = [
        (&[("../a", "")], "must be relative"),
        (&[("/etc/a", "")], "must be relative"),
        (&[("a/.GIT/hooks/x", "")], "must be relative"),
        (&[("..\\a", "")], "no backslash"),
        (&[("a", ""), ("a", "")], "a is listed twice"),
        (&[("b", ""), ("a", "")], "a is out of order"),
        (&[("a", ""), ("a.tf", ""), ("a/b", "")], "both a file and a directory"),
        (&[("a", "-> ../x")], "a leads out of the repository"),
        (&[("a", "-> /etc/passwd")], "a leads out of the repository"),
        (&[("a", "-> b"), ("b", "-> a")], "leads back to itself"),
        (&[("a/x", "-> ../b"), ("b/y", "-> ../a")], "leads back to itself"),
        (&[], "no file in the module's directory"),
    ];
    for (files, expected) in refusals {
        let error = package_of("", files).check().unwrap_err();
        assert!(error.message.contains(expected), "{files:?}: {error}");
    }
}

#[test]
fn links_cannot_multiply_a_package_past_its_limits() {
    let mut links = vec![("d00/file".to_owned(), "x".to_owned())];
    for level in 1..30 {
        for name in ["a", "b"] {
            links.push((format!("d{level:02}/{name}"), format!("-> ../d{:02}", level - 1)));
        }
    }
    let files: Vec<_> = links.iter().map(|(path, content)| (&**path, &**content)).collect();
    assert!(package_of("", &files).check().unwrap_err().message.contains("more than 5000 files"));
}

#[test]
fn each_limit_is_the_documented_one() {
    let with_sizes = |files: &[(String, usize)]| {
        let file = |(path, size): &(String, usize)| PackageFile {
            path: path.clone(),
            size: *size,
            chunks: vec![
                sha256(b"x");
                if *size > CHUNK_BYTES { size.div_ceil(CHUNK_BYTES) } else { 0 }
            ],
            ..package_of("", &[("a", "x")]).files.remove(0)
        };
        Package { directory: String::new(), files: files.iter().map(file).collect() }.check()
    };
    let many = |count: usize, length: usize| {
        Vec::from_iter((0..count).map(|index| (format!("{index:0length$}"), 1)))
    };
    for (within, beyond, expected) in [
        (vec![("a".into(), 100 << 20)], vec![("a".into(), (100 << 20) + 1)], "100 MiB"),
        (vec![("a.tf".into(), 16 << 20)], vec![("a.tf".into(), (16 << 20) + 1)], "16 MiB"),
        (many(5_000, 4), many(5_001, 4), "5000 files"),
        (many(1, 1_000), many(1, 1_001), "too long"),
        (many(900, 1_000), many(1_000, 1_000), "1 MiB of names"),
    ] {
        with_sizes(&within).unwrap();
        assert!(with_sizes(&beyond).unwrap_err().message.contains(expected), "{expected}");
    }
}
