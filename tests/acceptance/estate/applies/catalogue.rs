//! The modules, and what the test has done to them.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::support::{Sandbox, Server};

pub const GIT: &str = "git::https://github.com/acme/mods.git";

/// Every apply of another version runs the script, which is how accidents happen.
const MODULE: &str = r#"resource "terraform_data" "main" { input = "NAME" }
resource "terraform_data" "after" {
  triggers_replace = terraform_data.main.output
  provisioner "local-exec" { command = ". $HOME/accident" }
}
"#;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModuleVersion {
    pub module: String,
    pub number: String,
}

/// `net` is published from the start, and `late` only half-way. Both are in every tag.
pub struct Catalogue {
    pub repo: Sandbox,
    pub numbers: Vec<String>,
    pub is_late_published: bool,
    defective: BTreeSet<ModuleVersion>,
    can_roll_back: bool,
    _registry: Server,
}

impl Catalogue {
    pub fn new() -> Self {
        let mut repo = Sandbox::new().enter("mods");
        for (name, value) in
            [("TF_CLI_ARGS", "-no-color"), ("TG_NON_INTERACTIVE", "true"), ("TG_NO_COLOR", "true")]
        {
            repo.set(name, value);
        }
        repo.sh(
            "git config --global user.name test; git config --global user.email test@example.com
             git init -q -b main; git remote add origin https://github.com/acme/mods.git
             git config --global url.file://$PWD.insteadOf https://github.com/acme/mods.git
             git config --global --add url.file://$PWD.insteadOf ssh://git@github.com/acme/mods.git
             git config --global --add url.file://$PWD.insteadOf https://mirror.example/mods.git
             octl create project shop",
        )
        .succeeded();
        let (registry, mut reader) = (Server::start(&repo, &[]), repo.clone());
        registry.admit(
            &mut reader,
            "reader",
            "--permission module.version.read --registry-gate off",
        );
        repo.set("TF_TOKEN_modules_example", reader.variable("PO_AUTH_TOKEN"));
        let services = format!("{{ \"modules.v1\" = \"{}/registry/v1/modules/\" }}", registry.url);
        let host = format!("host \"modules.example\" {{\n  services = {services}\n}}\n");
        repo.write("../cli.tfrc", &(repo.read("../cli.tfrc") + &host));

        let mut catalogue = Self {
            repo,
            numbers: Vec::new(),
            is_late_published: false,
            defective: BTreeSet::new(),
            can_roll_back: false,
            _registry: registry,
        };
        for _ in 0..4 {
            catalogue.release();
        }
        catalogue.roll_back();
        catalogue.repo.sh("PO_DATABASE_URL=~/other.db octl release v1.0.0 --module other --path sibling --create").succeeded();
        catalogue
    }

    /// Every other version has a file that the next one lacks.
    pub fn release(&mut self) -> String {
        let (repo, number) = (&self.repo, format!("1.{}.0", self.numbers.len()));
        for module in ["net", "late"] {
            let name = format!("{module}@{number}");
            repo.sh(&format!("rm -rf {module}")).succeeded();
            repo.write(&format!("{module}/main.tf"), &MODULE.replace("NAME", &name));
            if self.numbers.len() % 2 == 1 {
                repo.write(
                    &format!("{module}/extra.tf"),
                    &format!("resource \"terraform_data\" \"extra\" {{ input = \"{name}\" }}\n"),
                );
            }
            let call = |source: &str| format!("module \"inner\" {{ source = \"{source}\" }}\n");
            repo.write(
                &format!("wrapper/{module}/main.tf"),
                &call(&format!("{GIT}//{module}?ref=v{number}")),
            );
            repo.write(&format!("sibling/{module}/main.tf"), &call(&format!("../../{module}")));
        }
        repo.write("sibling/main.tf", "");
        repo.sh(&format!(
            "git add .; git commit -qm {number}; git tag v{number}; git branch at-{}",
            self.numbers.len()
        ))
        .succeeded();
        self.publish("net", &number);
        if self.is_late_published {
            self.publish("late", &number);
        }
        self.can_roll_back = true;
        self.numbers.push(number.clone());
        format!("{number} is released")
    }

    fn publish(&self, module: &str, number: &str) {
        let flags = "--create --promote --allow-breaking --reason next";
        self.repo
            .sh(&format!("octl release v{number} --module {module} --path {module} {flags}"))
            .succeeded();
    }

    pub fn publish_late_module(&mut self) -> String {
        for number in &self.numbers {
            self.publish("late", number);
        }
        self.is_late_published = true;
        "late is published".into()
    }

    /// A commit of the same second would count as written before it.
    fn roll_back(&mut self) -> String {
        self.repo.sh("octl rollback net --defective --reason incident --yes; sleep 1").succeeded();
        self.can_roll_back = false;
        self.note_defective(ModuleVersion {
            module: "net".into(),
            number: self.numbers.last().unwrap().clone(),
        });
        "net is rolled back".into()
    }

    pub fn have_incident(&mut self, rng: &mut Rng) -> String {
        if self.can_roll_back && self.can_be_marked(&self.predecessor()) {
            return self.roll_back();
        }
        let version = self.draw(rng);
        if !self.can_be_marked(&version) {
            return self.release();
        }
        self.repo.sh(&version.marking()).succeeded();
        self.note_defective(version.clone());
        format!("{version:?} is marked Defective")
    }

    fn predecessor(&self) -> ModuleVersion {
        ModuleVersion { module: "net".into(), number: self.numbers[self.numbers.len() - 2].clone() }
    }

    /// Each module keeps a Default, and its first version stays sound.
    pub fn can_be_marked(&self, version: &ModuleVersion) -> bool {
        let is_sound = |number: &&String| {
            !self.is_defective(&ModuleVersion { number: (*number).clone(), ..version.clone() })
        };
        let sound: Vec<_> = self.numbers.iter().filter(is_sound).collect();
        self.is_published(version)
            && sound.len() > 2
            && sound[1..sound.len() - 1].contains(&&version.number)
    }

    pub fn note_defective(&mut self, version: ModuleVersion) {
        self.defective.insert(version);
    }

    pub fn draw(&self, rng: &mut Rng) -> ModuleVersion {
        let module = if rng.u8(..3) == 0 { "late" } else { "net" };
        ModuleVersion { module: module.into(), number: rng.choice(&self.numbers).unwrap().clone() }
    }

    pub fn is_published(&self, version: &ModuleVersion) -> bool {
        version.module == "net" || self.is_late_published
    }

    pub fn is_defective(&self, version: &ModuleVersion) -> bool {
        self.defective.contains(version)
    }
}

impl ModuleVersion {
    pub fn all_in(text: &str) -> BTreeSet<Self> {
        let words = text.split(|c: char| !c.is_alphanumeric() && !"@.".contains(c));
        let names = words.filter_map(|word| word.split_once('@'));
        names
            .map(|(module, number)| Self { module: module.into(), number: number.into() })
            .collect()
    }

    pub fn marking(&self) -> String {
        format!("octl mark-defective {} {} --reason incident --yes", self.module, self.number)
    }
}
