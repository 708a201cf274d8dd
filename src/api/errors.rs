//! Errors as the API sends them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{Code, CodeClass, Error};
use crate::format::json::Object;

#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct ErrorBody {
    /// `HTTP-<status>`, or one of the five codes that the interface names.
    pub error: String,
    pub message: String,
    /// Holds the specific `code`, often a `hint`, and facts such as the `current` record.
    #[serde(default)]
    pub details: Object,
}

pub fn status_of(code: Code) -> u16 {
    match code.class() {
        CodeClass::Invalid => 400,
        CodeClass::Unauthenticated => 401,
        CodeClass::Forbidden => 403,
        CodeClass::Absent => 404,
        CodeClass::MethodNotAllowed => 405,
        CodeClass::Conflict => 409,
        CodeClass::TooLarge => 413,
        CodeClass::Internal => 500,
        CodeClass::Unavailable => 503,
    }
}

impl From<Error> for ErrorBody {
    fn from(Error { code, message, hint, mut details }: Error) -> Self {
        let error = match code {
            Code::ModuleHistoryRetained
            | Code::ResourceTypeContractInvalid
            | Code::ModuleOutputDeclarationRequired
            | Code::ModuleOutputContractMismatch
            | Code::ModuleResourceTypeNonconformant => code.to_string(),
            _ => format!("HTTP-{}", status_of(code)),
        };
        details.insert("code".into(), code.to_string().into());
        details.extend(hint.map(|hint| ("hint".into(), hint.into())));
        Self { error, message, details }
    }
}

impl ErrorBody {
    /// `None` unless the orchestrator itself sent it. A gateway's JSON 404 must not be taken for
    /// an absent object.
    pub fn into_error(mut self, status: u16) -> Option<Error> {
        let mut take = |key| Some(self.details.remove(key)?.as_str()?.to_owned());
        let (specific, hint) = (take("code"), take("hint"));
        let named = specific.iter().chain([&self.error]).find_map(|code| code.parse().ok());
        let code = match (named.filter(|&code| status_of(code) == status), status) {
            (Some(code), _) if code != Code::NotFound => code,
            _ if self.error != format!("HTTP-{status}") && status == 404 => return None,
            (_, 404) => Code::NotFound,
            (_, 400) => Code::InvalidInput,
            (_, 401) => Code::Unauthenticated,
            (_, 403) => Code::Forbidden,
            (_, 409) => Code::Conflict,
            (_, 500) => Code::Internal,
            _ => return None,
        };
        Some(Error { code, message: self.message, hint, details: self.details })
    }
}
