//! Generating a whole estate, against `python-hcl2` merely parsing it.

use std::fs;

use crate::measure::{Scoreboard, medians, seconds};
use crate::support::sandbox::{Sandbox, in_project};

pub const FILES: usize = 20;
const SAMPLED_ROOTS: usize = 20;

/// Prints the seconds that parsing takes, leaving out start-up, grammar loading and reading.
const PARSE: &str = "
import glob, sys, time, hcl2
texts = [open(name).read() for root in sys.argv[1:] for name in glob.glob(root + '/part*.tf')]
hcl2.loads(texts[0])
started = time.perf_counter()
for text in texts: hcl2.loads(text)
print(time.perf_counter() - started)";

/// About a kilobyte: a call, a resource, a variable and an output.
fn part(root: usize, file: usize) -> String {
    format!(
        r#"# Part {file} of root {root}.
module "part{file}" {{
  source = "git::https://M{file}_MODULE"

  name          = "${{var.prefix{file}}}-{root}"
  address_space = ["10.{file}.0.0/16"]
  subnets = {{
    for index, zone in ["a", "b", "c"] : zone => {{
      cidr   = cidrsubnet("10.{file}.0.0/16", 8, index)
      public = index == 0 ? true : false
    }}
  }}
  tags = merge(local.tags, {{ Owner = "platform", Part = "{file}" }})
}}

resource "terraform_data" "policy{file}" {{
  count = length(var.prefix{file}) > 0 ? 1 : 0
  input = jsonencode({{
    Version   = "2012-10-17"
    Statement = [{{ Effect = "Allow", Action = ["logs:Put*"], Resource = module.part{file}.id }}]
  }})

  lifecycle {{
    ignore_changes = [input]
  }}
}}

variable "prefix{file}" {{
  type        = string
  description = "What the names of part {file} start with."
  default     = "part{file}"
}}

output "id{file}" {{
  value = module.part{file}.id
}}
"#
    )
}

fn path(root: usize) -> String {
    format!("subscriptions/app{}/env{root}", root / 10)
}

pub fn estate(roots: usize) -> (Sandbox, usize) {
    let sandbox = Sandbox::new().enter("estate");
    sandbox.write(
        "estate.toml",
        "source = \"git::https://example.com/modules.git//modules/{module}?ref={version}\"",
    );
    let entry = |file| {
        (
            format!("M{file}_MODULE"),
            serde_json::json!({"module": format!("m{file}"), "version": format!("m{file}/v1.0.0")}),
        )
    };
    sandbox.write(
        "module_versions.json",
        &(0..FILES).map(entry).collect::<serde_json::Value>().to_string(),
    );
    for (root, file) in (0..roots).flat_map(|root| (0..FILES).map(move |file| (root, file))) {
        sandbox.write(&format!("{}/part{file}.tf", path(root)), &part(root, file));
    }
    (sandbox, roots)
}

/// One root, whose calls each lead to a directory that holds one marked call.
fn wide_root(children: usize) -> Sandbox {
    let (sandbox, _) = estate(0);
    let call = |child| format!("module \"child{child}\" {{ source = \"./child{child}\" }}\n");
    sandbox.write("root/main.tf", &(0..children).map(call).collect::<String>());
    for child in 0..children {
        sandbox.write(&format!("root/child{child}/main.tf"), &part(child, 0));
    }
    sandbox
}

/// One root with that many calls: in a file each, in one JSON file, or all skipped.
fn crowded_root(kind: &str, calls: usize) -> Sandbox {
    let (sandbox, _) = estate(0);
    let call = |n| {
        format!(
            "module \"c{n}\" {{ source = \"git::https://M0_MODULE\" }}\noutput \"o{n}\" {{ value = module.c{n}.id }}\n"
        )
    };
    match kind {
        "files" => (0..calls).for_each(|n| sandbox.write(&format!("root/c{n}.tf"), &call(n))),
        "JSON" => {
            let call =
                |n| (format!("c{n}"), serde_json::json!({"source": "git::https://M0_MODULE"}));
            let all: serde_json::Value = (0..calls).map(call).collect();
            sandbox
                .write("root/main.tf.json", &format!("{:#}", serde_json::json!({"module": all})));
        }
        _ => {
            sandbox.write("root/main.tf", &(0..calls).map(call).collect::<String>());
            let rules: Vec<_> = (0..calls).map(|n| format!("module:c{n}")).collect();
            sandbox.write("root/.env", &format!("SKIP_MODULES={}", rules.join(",")));
        }
    }
    sandbox
}

pub fn run(board: &mut Scoreboard) {
    let estates = [100, 1_000].map(estate);
    let [small, large] = medians(9, &estates, |(sandbox, roots)| {
        for file in (0..*roots).flat_map(|root| {
            ["override.tf", "module_versions.guard.tf"]
                .map(|name| sandbox.dir.join(path(root)).join(name))
        }) {
            _ = fs::remove_file(file);
        }
        seconds(|| sandbox.run("octl", &["estate", "generate", "--all"]).succeeded())
    });
    board.at_most(
        &format!("generate --all: {small:.3} s for 100 roots, {large:.3} s for 1,000; ratio"),
        large / small,
        12.0,
    );

    let [narrow, wide] = medians(9, &[500, 5_000].map(wide_root), |sandbox| {
        seconds(|| sandbox.run("octl", &["estate", "generate", "root"]).succeeded())
    });
    board.at_most(
        &format!("generate, one root: {narrow:.3} s for 500 calls, {wide:.3} s for 5,000; ratio"),
        wide / narrow,
        12.0,
    );

    for kind in ["files", "JSON", "skips"] {
        let [few, many] =
            medians(5, &[1_000, 10_000].map(|calls| crowded_root(kind, calls)), |sandbox| {
                seconds(|| sandbox.run("octl", &["estate", "generate", "root"]).succeeded())
            });
        board.at_most(
            &format!("generate, {kind}: {few:.3} s for 1,000 calls, {many:.3} s for 10,000; ratio"),
            many / few,
            15.0,
        );
    }

    let (sandbox, roots) = &estates[1];
    let python = in_project(".tools/venv/bin/python");
    let mut parse = sandbox.command(python.to_str().unwrap(), &["-c", PARSE]);
    let sample: f64 = crate::support::sandbox::Output::of(parse.args((0..SAMPLED_ROOTS).map(path)))
        .succeeded()
        .text()
        .parse()
        .unwrap();
    let whole = sample * (*roots / SAMPLED_ROOTS) as f64;
    board.at_least(&format!("python-hcl2: {sample:.2} s for {SAMPLED_ROOTS} roots, so {whole:.0} s for 1,000; times slower"), whole / large, 100.0);

    let root = path(0);
    let commands = [("octl", &["estate", "generate", &root][..]), ("tofu", &["version"])];
    let [one, tofu] = medians(41, &commands, |(program, args)| {
        _ = fs::remove_file(sandbox.dir.join(&root).join("override.tf"));
        seconds(|| sandbox.run(program, args).succeeded())
    });
    board.at_most(
        &format!("generate, one root {one:.4} s, tofu version {tofu:.4} s; ratio"),
        one / tofu,
        1.0,
    );
}
