use super::structure::File;

#[test]
fn what_opentofu_accepts_is_accepted() {
    let deep = format!("a = {}1{}", "[".repeat(30_000), "]".repeat(30_000));
    for text in [
        "",
        "output \"value\" { value = \"release-one\" }",
        "\u{feff}locals {\r\n  größe = 1e400 # }\r\n}\r\n",
        "a = { for k in [\"a\"] : k => true &&\n  false }\nb = { x = 1, x = 2 }",
        "a = \"${b[\"}\"]} $${x %{ if c ~}\\\"%{ endif }\" /* { */\n",
        "a = <<-EOT\n  \" { ${\n b }\n  EOT and more\n  EOT\nb = provider::x::f(c...).*",
        "a = <<E\r\n}\r\nE\r\nresource t n {}",
        &deep,
    ] {
        assert!(File::parse(text).is_ok(), "{text:.80}");
    }
}

#[test]
fn broken_structure_is_reported_with_its_line() {
    for (text, expected) in [
        ("\noutput \"x\" {\n", "line 2: `{` is never closed"),
        ("a = \"x\nb = 1", "line 1: this string is never closed"),
        ("a = <<EOT\nx\n", "line 1: `<<EOT` is never closed"),
        ("a = [1)\n", "line 1: unexpected `)`"),
        ("a =\n", "line 1: expected a value"),
        ("a = 1 +\n", "line 1: expected a value"),
        ("a = 'x'", "line 1: unexpected '\\''"),
        ("this is prose", "line 1: expected `=` for an argument or `{` for a block"),
        ("{\"json\": true}", "line 1: expected an argument or a block"),
    ] {
        assert_eq!(File::parse(text).err().unwrap().to_string(), expected);
    }
}
