//! How strict the gate is, for an estate, a registry token or the provider.

use serde::{Deserialize, Serialize};

use crate::format::input::keyword_input;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GateLevel {
    /// Asks nothing.
    Off,
    /// Only reports what `Enforce` would refuse.
    Warn,
    /// Also allows every released version, and a Deprecated one that the environment runs.
    #[default]
    Protect,
    /// Allows only what resolution does.
    Enforce,
}

keyword_input!(GateLevel);

impl GateLevel {
    pub fn refuses_anything(self) -> bool {
        self >= Self::Protect
    }
}
