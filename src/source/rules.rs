//! The SemVer rules. Their ids are public: `--allow` takes them, and findings name them.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Level {
    /// Worth knowing, but it asks for no larger number.
    Patch,
    Minor,
    Major,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    VariableRemoved,
    VariableRequired,
    TypeNarrowed,
    NullRefused,
    OutputRemoved,
    OutputSensitive,
    ProviderAliasRequired,
    ProviderConfigured,
    ProviderSourceChanged,
    ProviderMajorRequired,
    AddressGone,
    InstanceKeysChanged,
    VariableAdded,
    VariableOptional,
    TypeWidened,
    OutputAdded,
    DefaultChanged,
    ConstraintChanged,
    MovedBlockDropped,
    ChildNotVisible,
}

impl Rule {
    pub fn level(self) -> Level {
        use Rule::*;
        match self {
            VariableRemoved
            | VariableRequired
            | TypeNarrowed
            | NullRefused
            | OutputRemoved
            | OutputSensitive
            | ProviderAliasRequired
            | ProviderConfigured
            | ProviderSourceChanged
            | ProviderMajorRequired
            | AddressGone
            | InstanceKeysChanged => Level::Major,
            VariableAdded | VariableOptional | TypeWidened | OutputAdded => Level::Minor,
            DefaultChanged | ConstraintChanged | MovedBlockDropped | ChildNotVisible => {
                Level::Patch
            }
        }
    }
}
