//! Text that sorts byte by byte as version numbers do. Stores hold it, so it must never change.

/// Numbers that differ only in build metadata are ordered by that, so no two have one key.
pub fn sort_key(number: &str) -> String {
    let (number, build) = number.split_once('+').unwrap_or((number, ""));
    let (core, prerelease) = number.split_once('-').unwrap_or((number, ""));
    let mut key: String = core.split('.').map(after_its_length).collect();
    if prerelease.is_empty() {
        key.push('~');
    }
    for identifier in prerelease.split_terminator('.') {
        if identifier.bytes().all(|it| it.is_ascii_digit()) {
            key.push_str(&format!("0{}", after_its_length(identifier)));
        } else {
            // `!` sorts before all that an identifier may hold.
            key.push_str(&format!("1{identifier}!"));
        }
    }
    format!("{key} {build}")
}

fn after_its_length(digits: &str) -> String {
    format!("{:03}{digits}", digits.len())
}

#[test]
fn keys_sort_as_the_semver_crate_does() {
    let cores = ["0.0.0", "0.9.0", "0.10.0", "1.0.9", "1.0.10", "18446744073709551615.0.0"];
    let endings = "|+a|+b|-0|-9|-10|--|-1a|-A|-a|-a+b|-a-|-a-b|-a.0|-a.9|-a.10|-a.b|-a.b.0|-a0|-ab";
    let numbers = itertools::iproduct!(cores, endings.split('|')).map(|(a, b)| format!("{a}{b}"));
    let parsed = |number: &str| semver::Version::parse(number).unwrap();
    for (a, b) in itertools::iproduct!(numbers.clone(), numbers) {
        assert_eq!(sort_key(&a).cmp(&sort_key(&b)), parsed(&a).cmp(&parsed(&b)), "{a} and {b}");
    }
    assert_eq!(sort_key("1.20.3-rc.4+x"), "00110022000131rc!00014 x");
}
