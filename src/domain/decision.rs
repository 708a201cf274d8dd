//! What every change of status carries.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Reason, Revision};
use crate::format::input::from_fields;

/// A decision, with the revision that it was based on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Reasoned")]
pub struct Decision {
    pub reason: Reason,
    pub expected_resource_version: Revision,
}

from_fields!(Decision { reason: required, expected_resource_version: required });
