//! The one error type. It becomes an HTTP status, a diagnostic or a message only at the edge.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something failed. The snake-case names are public: the API sends them as `details.code`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub enum Code {
    InvalidInput,
    BelowFloor,
    Prerelease,
    Defective,
    /// A check of a new version refuses it. Clients make these checks, so no server sends this.
    ReleaseRefused,
    ResourceTypeContractInvalid,
    ModuleOutputDeclarationRequired,
    ModuleOutputContractMismatch,
    ModuleResourceTypeNonconformant,

    TooLarge,
    Unauthenticated,
    Forbidden,
    /// The orchestrator itself says that the object is absent. Nothing else may drop state.
    NotFound,
    UnknownRoute,
    MethodNotAllowed,

    StaleRevision,
    KeyReused,
    AlreadyExists,
    ProposedExists,
    WrongAction,
    NotRestorable,
    NotProposed,
    PromotionBelowFloor,
    UnknownReference,
    Archived,
    InUse,
    Immutable,
    NotDeployed,
    StalePreview,
    Ineligible,
    ModuleHistoryRetained,
    /// A conflict that an upstream server does not tell apart from others.
    Conflict,

    /// The store or server cannot be reached or used.
    Unavailable,
    /// Another writer got in the way; running the transaction again settles it.
    Contended,
    Internal,
}

/// How a failure is reported. Each class has one HTTP status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeClass {
    Invalid,
    Unauthenticated,
    Forbidden,
    Absent,
    MethodNotAllowed,
    /// The command is sound, but the present state does not allow it.
    Conflict,
    TooLarge,
    Internal,
    Unavailable,
}

impl Code {
    pub fn class(self) -> CodeClass {
        use Code::*;
        match self {
            InvalidInput
            | BelowFloor
            | Prerelease
            | Defective
            | ReleaseRefused
            | ResourceTypeContractInvalid
            | ModuleOutputDeclarationRequired
            | ModuleOutputContractMismatch
            | ModuleResourceTypeNonconformant => CodeClass::Invalid,
            Unauthenticated => CodeClass::Unauthenticated,
            Forbidden => CodeClass::Forbidden,
            NotFound | UnknownRoute => CodeClass::Absent,
            MethodNotAllowed => CodeClass::MethodNotAllowed,
            StaleRevision
            | KeyReused
            | AlreadyExists
            | ProposedExists
            | WrongAction
            | NotRestorable
            | NotProposed
            | PromotionBelowFloor
            | UnknownReference
            | Archived
            | InUse
            | Immutable
            | NotDeployed
            | StalePreview
            | Ineligible
            | ModuleHistoryRetained
            | Conflict => CodeClass::Conflict,
            TooLarge => CodeClass::TooLarge,
            Internal => CodeClass::Internal,
            Unavailable | Contended => CodeClass::Unavailable,
        }
    }

    /// Whether the backend failed, rather than refused.
    pub fn is_fault(self) -> bool {
        matches!(self.class(), CodeClass::Unavailable | CodeClass::Internal)
    }

    pub fn is_conflict(self) -> bool {
        self.class() == CodeClass::Conflict
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    pub code: Code,
    /// The cause and the place, as a sentence without a final full stop.
    pub message: String,
    /// The next step, in words that hold for every client.
    pub hint: Option<String>,
    pub details: Map<String, Value>,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), hint: None, details: Map::new() }
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidInput, message)
    }

    pub fn not_found(kind: &str, name: impl fmt::Display) -> Self {
        Self::new(Code::NotFound, format!("{kind} {name} does not exist")).detail("kind", kind)
    }

    pub fn internal(message: impl fmt::Display) -> Self {
        Self::new(Code::Internal, message.to_string())
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn detail(mut self, key: &str, value: impl Serialize) -> Self {
        self.details.insert(key.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// Says where it happened, in front of the message.
    pub fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }

    /// The message and the hint as one line.
    pub fn sentences(&self) -> String {
        self.hint.as_ref().map_or_else(|| self.message.clone(), |hint| format!("{self}. {hint}"))
    }

    /// For a creation that others may race to make too.
    pub fn unless_exists<T>(created: Result<T>) -> Result<()> {
        match created {
            Err(error) if error.code != Code::AlreadyExists => Err(error),
            _ => Ok(()),
        }
    }

    /// Turns a typed not-found into `None`; every other failure stays one.
    pub fn optional<T>(result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error) if error.code == Code::NotFound => Ok(None),
            other => other.map(Some),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
