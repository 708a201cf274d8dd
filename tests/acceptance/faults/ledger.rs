//! An endless series of commands, and the check that each acknowledged one is there exactly once.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Output, Sandbox};

/// Publishes, promotes and deploys one version after another, in a module of its own. Nothing but
/// its idempotency key keeps a deployment from being recorded twice.
pub struct Ledger {
    pub user: Sandbox,
    name: String,
    acknowledged: usize,
}

impl Ledger {
    pub fn open(user: &Sandbox, name: &str) -> Self {
        user.sh(&format!(
            "octl create resource-type {name} --set output_schema={{}}
             octl create module-catalogue-entry --set id={name} --set resource_type={name}
             octl create project {name}; octl create environment-type {name}
             octl create environment {name} prod --set env_type_id={name}"
        ))
        .succeeded();
        Self { user: user.clone(), name: name.into(), acknowledged: 0 }
    }

    /// The first command that has not been acknowledged. It may have run all the same.
    pub fn pending(&self) -> Command {
        let (name, number) = (&self.name, format!("1.0.{}", self.acknowledged / 3));
        let (words, body) = match self.acknowledged % 3 {
            0 => (format!("create module-version {name} --set-json"), publication(&number).to_string()),
            1 => (
                format!("update module-version {name} {number} --action promote --expected-version 1 --reason"),
                "go".into(),
            ),
            _ => (
                format!("create module-deployment {name} prod --set-json"),
                json!({"status": "succeeded", "modules": [{"module_id": name, "module_version_id": number}]})
                    .to_string(),
            ),
        };
        let mut command = self.user.command("octl", &words.split(' ').collect::<Vec<_>>());
        command.args([
            &body,
            "--idempotency-key",
            &format!("{name}-command-{}", self.acknowledged),
        ]);
        command
    }

    pub fn acknowledge(&mut self) {
        self.acknowledged += 1;
    }

    /// Runs the pending command, which must succeed or say what to do.
    pub fn attempt(&mut self) -> Output {
        let output = Output::of(&mut self.pending());
        if output.code != Some(0) {
            return output.failed("Hint:").omits("panicked");
        }
        self.acknowledge();
        output
    }

    /// The first of the next commands to be refused.
    pub fn until_refused(&mut self) -> Output {
        (0..5_000).map(|_| self.attempt()).find(|output| output.code != Some(0)).expect("a refusal")
    }

    /// How many of the commands the store holds. They must be the first ones, each once and whole.
    pub fn stored(&self) -> usize {
        let name = &self.name;
        let list = |what: String| match self
            .user
            .sh(&format!("octl get {what} -o json"))
            .succeeded()
            .json()
        {
            Value::Array(items) => items.into_iter().rev(),
            other => panic!("{other}"),
        };
        let versions: Vec<_> =
            list(format!("module-versions {name} --include-deprecated")).collect();
        let promoted = versions.iter().filter(|it| it["version"]["lifecycle_status"] != "proposed");
        let deployments: Vec<_> = list(format!("module-deployments {name} prod")).collect();
        for (index, detail) in versions.iter().enumerate() {
            let expected = publication(&format!("1.0.{index}"));
            assert_eq!(detail["version"]["semantic_version"], expected["semantic_version"]);
            assert_eq!(detail["module_source_code"], expected["module_source_code"]);
        }
        for (index, deployment) in deployments.iter().enumerate() {
            assert_eq!(deployment["modules"][0]["semantic_version"], format!("1.0.{index}"));
        }
        let counts = [versions.len(), promoted.count(), deployments.len()];
        let total = counts.iter().sum::<usize>();
        assert_eq!(counts, [2, 1, 0].map(|ahead| (total + ahead) / 3));
        total
    }

    /// Whether the pending command ran without being acknowledged. Nothing else may be amiss.
    pub fn is_in_doubt(&self) -> bool {
        let extra = self.stored().checked_sub(self.acknowledged).expect("a command was lost");
        assert!(extra <= 1, "{extra} commands that nobody acknowledged");
        extra == 1
    }

    /// With the fault gone, work carries on from where it stood.
    pub fn settle(&mut self, operator: &Sandbox) {
        self.is_in_doubt();
        for _ in 0..3 {
            self.attempt().succeeded();
        }
        assert_eq!(self.stored(), self.acknowledged);
        operator.sh("octl store check").succeeded();
    }
}

/// Several pages long, and hard to compress, so that it takes several writes.
fn publication(number: &str) -> Value {
    let mut rng = fastrand::Rng::with_seed(number.len() as u64);
    let filler: String = std::iter::repeat_with(|| rng.alphanumeric()).take(20_000).collect();
    json!({
        "semantic_version": number, "module_source": "inline", "module_source_code": format!("# {number} {filler}"),
        "module_inputs": {}, "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
    })
}
