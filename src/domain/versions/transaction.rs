//! Changes of status across modules that happen together or not at all.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::status::Action;
use super::version::Version;
use crate::domain::decision::Decision;
use crate::domain::{Slug, VersionRef};
use crate::format::input::{FromInput, Input, Problems};
use crate::limits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Transition {
    pub module_id: Slug,
    pub module_version_id: VersionRef,
    pub action: Action,
    #[serde(flatten)]
    pub decision: Decision,
}

impl FromInput for Transition {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let module_id = fields.required("module_id");
        let module_version_id = fields.required("module_version_id");
        let action = fields.required("action");
        let reason = fields.required("reason");
        let revision = fields.required("expected_resource_version");
        fields.finish();
        let decision = Decision { reason: reason?, expected_resource_version: revision? };
        Some(Self {
            module_id: module_id?,
            module_version_id: module_version_id?,
            action: action?,
            decision,
        })
    }
}

/// Transitions of different modules that happen together or not at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Transaction {
    pub transitions: Vec<Transition>,
}

impl FromInput for Transaction {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let transitions = fields.required("transitions");
        fields.finish();
        let transaction = Self { transitions: transitions? };
        input.report(transaction.problems());
        Some(transaction)
    }
}

impl Transaction {
    /// Takes one item per transition: its module, where that is known.
    pub fn check_modules<'a>(
        modules: impl ExactSizeIterator<Item = Option<&'a str>>,
    ) -> Result<(), String> {
        if !(1..=limits::TRANSITIONS).contains(&modules.len()) {
            return Err(format!("must have 1 to {} items", limits::TRANSITIONS));
        }
        let mut seen = std::collections::HashSet::new();
        match modules.flatten().find(|module| !seen.insert(*module)) {
            Some(twice) => Err(format!("names module {twice} twice; use one transition a module")),
            None => Ok(()),
        }
    }

    pub fn problems(&self) -> Problems {
        let mut problems = Problems::default();
        let modules = self.transitions.iter().map(|transition| Some(&*transition.module_id));
        problems.check("transitions", Self::check_modules(modules));
        problems
    }

    /// Module order is the order of execution, of locks and of the result.
    pub fn sorted(mut self) -> Self {
        self.transitions.sort_by(|a, b| a.module_id.cmp(&b.module_id));
        self
    }
}

/// The named versions as a transaction left them, in module order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TransactionResult {
    pub correlation_id: Uuid,
    pub versions: Vec<Version>,
}

/// Whether a transaction would replay.
#[derive(Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TransactionReceipt {
    Recorded(TransactionResult),
    Absent,
    /// There is no way to ask without running it.
    Unknowable,
}
