//! A transaction as far as it is known, whichever of its two attributes spells it.

use std::fmt;

use serde::{Deserialize, Serialize};
use tf_provider::AttributePath;

use crate::domain::versions::{Action, Transaction, Transition, Version};
use crate::domain::{Decision, Reason, Revision, Slug, VersionRef};
use crate::provider::attributes::{NUMBER, Named, STRING, required};
use crate::provider::report::Reporter;
use crate::provider::resources::receipt::{ReceiptChange, or_unknown};
use crate::provider::values::*;

/// One item of the `transitions` attribute.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    module_id: Text,
    module_version_id: Text,
    action: Text,
    expected_resource_version: Value<Number>,
    reason: Text,
}

impl Item {
    pub fn attributes() -> [Named; 5] {
        [
            required("module_id", STRING, "The module's id. A module may appear once."),
            required("module_version_id", STRING, "The version's SemVer or UUID."),
            required("action", STRING, "`promote`, `deprecate`, `mark-defective` or `restore`."),
            required(
                "expected_resource_version",
                NUMBER,
                "The version's `resource_version` as reviewed. Ignored once the operation has \
                 run, so it may come from a data source.",
            ),
            required("reason", STRING, "Why it happens."),
        ]
    }

    pub fn validate_all(items: &[Value<Self>], report: &mut Reporter<'_>) {
        let modules = items.iter().map(|item| item.as_ref_option()?.module_id.known());
        if let Err(problem) = Transaction::check_modules(modules) {
            report.invalid("transitions", &problem);
        }
        for (index, item) in (0_i64..).zip(items) {
            let list = || AttributePath::new("transitions").index(index);
            match item {
                Value::Unknown => {}
                Value::Null => report.invalid(list(), "must not be null"),
                Value::Value(item) => {
                    report.parse::<Slug>(list().attribute("module_id"), &item.module_id);
                    report.parse::<VersionRef>(
                        list().attribute("module_version_id"),
                        &item.module_version_id,
                    );
                    report.keyword::<Action>(list().attribute("action"), &item.action);
                    report.parse::<Reason>(list().attribute("reason"), &item.reason);
                    let revision = list().attribute("expected_resource_version");
                    report.check(revision, &item.expected_resource_version, Number::revision);
                }
            }
        }
    }
}

/// One transition. `None` is unknown until apply.
#[derive(Clone, Default)]
pub struct PlannedTransition {
    pub module: Option<Slug>,
    pub version: Option<VersionRef>,
    pub action: Option<Action>,
    pub revision: Option<Revision>,
    pub reason: Option<Reason>,
}

impl From<&Value<Item>> for PlannedTransition {
    fn from(item: &Value<Item>) -> Self {
        item.as_ref_option().map_or_else(Self::default, |item| Self {
            module: item.module_id.parsed(),
            version: item.module_version_id.parsed(),
            action: item.action.parsed(),
            revision: known_revision(&item.expected_resource_version),
            reason: item.reason.parsed(),
        })
    }
}

impl From<Transition> for PlannedTransition {
    fn from(transition: Transition) -> Self {
        Self {
            module: Some(transition.module_id),
            version: Some(transition.module_version_id),
            action: Some(transition.action),
            revision: Some(transition.decision.expected_resource_version),
            reason: transition.decision.reason.parse().ok(),
        }
    }
}

impl PlannedTransition {
    /// The canonical form names the version by UUID, however it was spelt.
    pub fn canonical(&self, version: &Version) -> Option<Transition> {
        Some(Transition {
            module_id: version.module_slug.clone(),
            module_version_id: version.uuid.into(),
            action: self.action?,
            decision: Decision {
                reason: self.reason.clone()?,
                expected_resource_version: self.revision?,
            },
        })
    }

    /// Compares with the transitions that ran, given the versions that they `moved`.
    pub fn change_from(&self, ran: &[Self], moved: &[Version]) -> ReceiptChange {
        let Some(module) = &self.module else { return ReceiptChange::Undecided };
        let Some(ran) = ran.iter().find(|ran| ran.module == self.module) else {
            return ReceiptChange::Different;
        };
        let is_moved =
            |named| moved.iter().any(|moved| moved.module_slug == *module && moved.is_named(named));
        ReceiptChange::of(
            self.version.as_ref().map(|named| self.version == ran.version || is_moved(named)),
        )
        .max(ReceiptChange::of(self.action.map(|_| self.action == ran.action)))
        .max(ReceiptChange::of_reason(self.reason.as_ref().map(|_| self.reason == ran.reason)))
    }
}

impl fmt::Display for PlannedTransition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (module, version) =
            (or_unknown(self.module.as_ref()), or_unknown(self.version.as_ref()));
        write!(f, "{} {module} {version}", or_unknown(self.action))
    }
}
