//! Every page, in light and dark and at the width of a phone. Screenshots are kept to look at.

use serde_json::json;

use super::Site;

/// Text whose contrast with what lies behind it is under the 4.5 of WCAG's level AA.
const FAINT_TEXT: &str = r"[...document.querySelectorAll('body *')].filter(it => {
    if (![...it.childNodes].some(node => node.nodeType == 3 && node.data.trim())) return false;
    const light = colour => colour.match(/[\d.]+/g).slice(0, 3).map(part => part / 255)
        .map(part => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
    let behind = it;
    while (getComputedStyle(behind).backgroundColor == 'rgba(0, 0, 0, 0)') behind = behind.parentElement;
    const ratio = light(getComputedStyle(it).color) / light(getComputedStyle(behind).backgroundColor);
    return Math.max(ratio, 1 / ratio) < 4.5;
}).map(it => it.outerHTML)";

const UNNAMED_CONTROLS: &str = "[...document.querySelectorAll('a, button, select, textarea, input:not([type=hidden])')]
    .filter(it => !(it.ariaLabel || it.labels?.length || it.textContent.trim())).map(it => it.outerHTML)";

const SIDEWAYS_SCROLL: &str =
    "document.documentElement.scrollWidth - document.documentElement.clientWidth";

#[test]
fn every_page_is_legible() {
    let site = Site::new();
    let b = site.browser();
    let long = format!("1.0.0-rc.1+sha.{}", "0123456789".repeat(8));
    site.operator.sh(&format!(r#"octl create module-version queue --set semantic_version={long} --set-json '{{
        "module_source": "inline", "module_source_code": "", "module_inputs": {{}}, "module_params": {{}},
        "provider_mapping": {{}}, "dependencies": {{}}, "coprovisioned": []}}'"#)).succeeded();
    let (network, pin) = ("/modules/network", format!("/pins/{}", site.pin_of("payments")));
    b.open(&site.at(&format!("{network}/versions/1.2.0"))).press("Pin identity/staging");
    let pages = [
        ("pin-form", b.url().replace(&site.server.url, "")),
        ("sign-in", "/sign-in".into()),
        ("modules", "/?archived=true".into()),
        ("module", network.into()),
        ("long-number", format!("/modules/queue/versions/{long}")),
        ("archived", "/modules/bastion".into()),
        ("version", format!("{network}/versions/1.2.1")),
        ("comparison", format!("{network}/compare?from=1.2.1&to=1.3.0")),
        ("code-comparison", "/modules/bucket/compare?from=1.0.0&to=1.0.1".into()),
        ("adoption", "/adoption".into()),
        ("matrix", "/adoption/matrix".into()),
        ("activity", "/activity".into()),
        ("rollback", "/modules/bucket/rollback".into()),
        ("promote", format!("{network}/versions/1.3.0/actions/promote")),
        ("defective", format!("{network}/versions/1.2.1/actions/mark-defective")),
        ("successor", "/modules/cluster/versions/3.0.0-rc.1/stable-successor".into()),
        ("archive", format!("{network}/actions/archive")),
        ("unpin", format!("{pin}/unpin")),
        ("pin", pin),
    ];
    for (name, path) in pages {
        b.open(&site.at(&path));
        assert_eq!(b.evaluate(UNNAMED_CONTROLS), json!([]), "{name}");
        for (width, scheme) in [(1280, "light"), (1280, "dark"), (360, "light")] {
            b.emulate(width, scheme);
            b.screenshot(&format!("{name}-{width}-{scheme}"));
            assert_eq!(b.evaluate(FAINT_TEXT), json!([]), "{name} in {scheme}");
            assert_eq!(b.evaluate(SIDEWAYS_SCROLL), 0, "{name} at {width}");
        }
        assert_eq!(b.complaints(), [""; 0], "{name}");
    }
    b.open(&site.at("/nowhere")).shows("there is no such page");
}
