//! One feed of everything that happens in an organisation, in the order in which it was committed.

mod query;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

pub use self::query::{EventKind, FeedCursor, FeedPage, FeedQuery};
use super::access::{Caller, Permission, Scope};
use super::environments::{CREATED, Deployment, DeploymentStatus, NOTE_ADDED, Pin, PinEvent};
use super::versions::{Action, Declarations, Status};
use super::{OrgId, Slug};
use crate::format::json::Time;
use crate::format::prose::first_few;

/// The names are public, and the part before the dot is the topic.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString, strum::VariantNames)]
pub enum EventType {
    #[strum(serialize = "version.published")]
    VersionPublished,
    #[strum(serialize = "version.promoted")]
    VersionPromoted,
    #[strum(serialize = "version.restored")]
    VersionRestored,
    #[strum(serialize = "version.deprecated")]
    VersionDeprecated,
    #[strum(serialize = "version.defective")]
    VersionDefective,
    #[strum(serialize = "version.packaged")]
    VersionPackaged,
    #[strum(serialize = "module.created")]
    ModuleCreated,
    #[strum(serialize = "module.updated")]
    ModuleUpdated,
    #[strum(serialize = "module.archived")]
    ModuleArchived,
    #[strum(serialize = "module.unarchived")]
    ModuleUnarchived,
    #[strum(serialize = "module.deleted")]
    ModuleDeleted,
    #[strum(serialize = "support.started")]
    SupportStarted,
    #[strum(serialize = "support.changed")]
    SupportChanged,
    #[strum(serialize = "support.ended")]
    SupportEnded,
    #[strum(serialize = "pin.created")]
    PinCreated,
    #[strum(serialize = "pin.noted")]
    PinNoted,
    #[strum(serialize = "pin.removed")]
    PinRemoved,
    #[strum(serialize = "deployment.succeeded")]
    DeploymentSucceeded,
    #[strum(serialize = "deployment.failed")]
    DeploymentFailed,
    #[strum(serialize = "token.created")]
    TokenCreated,
    #[strum(serialize = "token.updated")]
    TokenUpdated,
    #[strum(serialize = "token.rotated")]
    TokenRotated,
    #[strum(serialize = "token.deleted")]
    TokenDeleted,
    #[strum(serialize = "trust.created")]
    TrustCreated,
    #[strum(serialize = "trust.deleted")]
    TrustDeleted,
}

impl EventType {
    pub fn of_status(from: Option<Status>, to: Status) -> Self {
        match from.and_then(|from| Action::between(from, to)) {
            None => Self::VersionPublished,
            Some(Action::Promote) => Self::VersionPromoted,
            Some(Action::Restore) => Self::VersionRestored,
            Some(Action::Deprecate) => Self::VersionDeprecated,
            Some(Action::MarkDefective) => Self::VersionDefective,
        }
    }
}

/// Each topic, the permission that reads it, and whether its events belong to an environment.
const TOPICS: [(&str, Permission, bool); 7] = [
    ("version", Permission::VersionRead, false),
    ("support", Permission::VersionRead, false),
    ("module", Permission::ModuleRead, false),
    ("pin", Permission::VersionRead, true),
    ("deployment", Permission::DeploymentRead, true),
    ("token", Permission::All, false),
    ("trust", Permission::All, false),
];

pub fn permission_to_read(topic: &str) -> Permission {
    TOPICS.into_iter().find(|it| it.0 == topic).map_or(Permission::All, |it| it.1)
}

/// The topics, and where their events must belong. A grant with a scope gets only what belongs to an
/// environment, and counts only for a caller that can read nothing of the whole organisation.
pub fn readable_topics(caller: &Caller) -> (Vec<&'static str>, Option<&Scope>) {
    let scopes = caller.grants.iter().filter_map(|grant| grant.scope.as_ref());
    for scope in [None].into_iter().chain(scopes.map(Some)) {
        let may_read = |(_, needed, is_local): &(_, Permission, bool)| {
            (*is_local || scope.is_none()) && caller.grants_with(*needed).any(|it| it.covers(scope))
        };
        let topics: Vec<_> = TOPICS.into_iter().filter(may_read).map(|(topic, ..)| topic).collect();
        if !topics.is_empty() {
            return (topics, scope);
        }
    }
    (Vec::new(), None)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FeedEvent {
    pub id: Uuid,
    /// Pass it as `after` to read on from here.
    #[schemars(with = "String")]
    pub cursor: FeedCursor,
    /// Such as `version.defective`. Later releases may add types.
    #[serde(rename = "type")]
    pub event_type: String,
    pub org_id: String,
    #[schemars(with = "Time")]
    pub created_at: Timestamp,
    /// Empty where it was not recorded.
    pub actor_name: String,
    /// What happened, in a sentence.
    pub summary: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub module_id: Option<Slug>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub semantic_version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<String>,
    /// The last day of a line's support, or when a token expires.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<String>,
    /// As `<project>/<id>`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_name: Option<String>,
    /// What a deployment held, each as `<module>@<version>`. `*@unknown` may be anything.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modules: Vec<String>,
    /// The environments that ran a version when it was marked Defective.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub affected_environments: Option<Vec<String>>,
    /// How many more may have run it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unknown_environments: Option<usize>,
    /// Those of them that were last seen with it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub last_seen_in: Vec<String>,
    /// The roots that declared it then. Left out if no repository had been scanned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub declared: Option<Declarations>,
    /// On the event of the version that a rollback has made the Default: the one that it took out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolled_back_from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trust_name: Option<String>,
}

impl FeedEvent {
    pub fn new(
        event_type: EventType,
        org: &OrgId,
        actor_name: &str,
        created_at: Timestamp,
    ) -> Self {
        let (event_type, org_id) = (event_type.to_string(), org.to_string());
        Self {
            id: Uuid::now_v7(),
            event_type,
            org_id,
            created_at,
            actor_name: actor_name.into(),
            ..Self::default()
        }
    }

    pub fn about(self, module: &Slug, number: Option<&str>) -> Self {
        Self { module_id: Some(module.clone()), semantic_version: number.map(String::from), ..self }
    }

    pub fn because(self, reason: Option<&str>) -> Self {
        Self { reason: reason.map(String::from), ..self }
    }

    pub fn of_pin(pin: &Pin, event: &PinEvent, module: &Slug, number: &str) -> (Self, Scope) {
        let event_type = match &*event.event_type {
            CREATED => EventType::PinCreated,
            NOTE_ADDED => EventType::PinNoted,
            _ => EventType::PinRemoved,
        };
        let name = format!("{}/{}", pin.project_id, pin.environment_id);
        let new = Self::new(
            event_type,
            &pin.org_id,
            event.actor_name.as_deref().unwrap_or_default(),
            event.created_at,
        );
        let new = new
            .about(module, Some(number))
            .because(event.note.as_deref().or(event.reason.as_deref()));
        let scope = Scope {
            name: name.clone(),
            project_uuid: pin.project_uuid,
            environment_uuid: Some(pin.environment_uuid),
        };
        (Self { environment: Some(name), ..new }, scope)
    }

    /// Only the end of an apply is an event.
    pub fn of_deployment(org: &OrgId, it: &Deployment) -> Option<Self> {
        let event_type = match it.status {
            DeploymentStatus::Succeeded => EventType::DeploymentSucceeded,
            DeploymentStatus::Failed => EventType::DeploymentFailed,
            DeploymentStatus::Started | DeploymentStatus::Cancelled => return None,
        };
        let known =
            it.modules.iter().map(|ran| format!("{}@{}", ran.module_id, ran.semantic_version));
        let unknown = it.unknown_modules.iter().map(|module| format!("{module}@unknown"));
        let is_blind =
            event_type == EventType::DeploymentSucceeded && !it.unidentified_calls.is_empty();
        Some(Self {
            environment: Some(format!("{}/{}", it.project_id, it.environment_id)),
            modules: known.chain(unknown).chain(is_blind.then(|| "*@unknown".into())).collect(),
            ..Self::new(event_type, org, &it.actor_name, it.created_at)
        })
    }

    pub fn topic(&self) -> &str {
        self.event_type.split('.').next().unwrap_or_default()
    }

    pub fn incident(&self) -> Option<EventKind> {
        if self.rolled_back_from.is_some() {
            return Some(EventKind::Rollback);
        }
        (self.event_type.parse() == Ok(EventType::VersionDefective)).then_some(EventKind::Defective)
    }

    /// The summary is not stored, so that its wording can change.
    pub fn at_position(self, position: i64) -> Self {
        let who = if self.actor_name.is_empty() { "Somebody" } else { &self.actor_name };
        let cursor = FeedCursor::after(position, self.id);
        Self { cursor, summary: format!("{who} {}.", self.deed()), ..self }
    }

    fn deed(&self) -> String {
        use EventType::*;
        let module = self.module_id.as_deref().unwrap_or_default();
        let [number, line, environment, token] =
            [&self.semantic_version, &self.line, &self.environment, &self.token_name]
                .map(|it| it.as_deref().unwrap_or_default());
        let until = self.until.as_ref().map(|it| format!(" until {it}")).unwrap_or_default();
        let verb = self.event_type.rsplit('.').next().unwrap_or_default();
        if let Some(from) = &self.rolled_back_from {
            return format!("rolled back {module} from {from} to {number}");
        }
        match self.event_type.parse() {
            Ok(VersionPublished | VersionDeprecated) => format!("{verb} {module} {number}"),
            Ok(VersionPackaged) => format!("added the package of {module} {number}"),
            Ok(VersionPromoted) => format!("promoted {module} {number} to Default"),
            Ok(VersionRestored) => format!("restored {module} {number} as Default"),
            Ok(VersionDefective) => {
                format!("marked {module} {number} Defective{}", self.reach().unwrap_or_default())
            }
            Ok(
                ModuleCreated | ModuleUpdated | ModuleArchived | ModuleUnarchived | ModuleDeleted,
            ) => format!("{verb} the module {module}"),
            Ok(SupportStarted | SupportChanged | SupportEnded) => {
                format!("{verb} the support of {module} line {line}{until}")
            }
            Ok(PinCreated) => format!("pinned {environment} to {module} {number}"),
            Ok(PinNoted) => {
                format!("added a note to the pin of {environment} to {module} {number}")
            }
            Ok(PinRemoved) => format!("unpinned {environment} from {module} {number}"),
            Ok(DeploymentSucceeded) if self.modules.is_empty() => {
                format!("deployed {environment} with no module of the catalogue")
            }
            Ok(DeploymentSucceeded) => {
                format!("deployed {environment} with {}", first_few(&self.modules, 5))
            }
            Ok(DeploymentFailed) => format!("failed to deploy {environment}"),
            Ok(TokenCreated | TokenUpdated | TokenRotated | TokenDeleted) => {
                format!("{verb} the token {token}")
            }
            Ok(TrustCreated | TrustDeleted) => {
                format!("{verb} the trust {}", self.trust_name.as_deref().unwrap_or_default())
            }
            Err(_) => format!("caused {}", self.event_type),
        }
    }

    fn reach(&self) -> Option<String> {
        let running = first_few(self.affected_environments.as_ref()?, 20);
        let mut reach = match (running.as_str(), self.unknown_environments.unwrap_or_default()) {
            ("", 0) => ". No environment was known to run it".into(),
            ("", count) => {
                format!(
                    ". No environment was known to run it, but {count} in an unknown state may have"
                )
            }
            (names, 0) => format!(". It then ran in {names}"),
            (names, count) => {
                format!(". It then ran in {names}, and perhaps in {count} whose state was unknown")
            }
        };
        if !self.last_seen_in.is_empty() {
            reach += &format!(". It was last seen in {}", first_few(&self.last_seen_in, 20));
        }
        if let Some(declared) = &self.declared {
            reach += &match &*first_few(&declared.known_roots(), 20) {
                "" => ". No scanned root declared it".into(),
                roots => format!(". It was declared by {roots}"),
            };
            if declared.unknown().next().is_some() {
                reach += &format!(". Calls that were unknown: {}", declared.unknown().count());
            }
        }
        Some(reach)
    }
}
