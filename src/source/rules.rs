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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[derive(strum::Display, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Rule {
    VariableRemoved,
    VariableRequired,
    TypeNarrowed,
    NullRefused,
    VariableConst,
    EphemeralRefused,
    OutputRemoved,
    OutputSensitive,
    OutputEphemeral,
    OutputTypeChanged,
    SubmoduleRemoved,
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
    VariableDeprecated,
    OutputDeprecated,
    TypeDeclared,
    ConditionChanged,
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
            | VariableConst
            | EphemeralRefused
            | OutputSensitive
            | OutputEphemeral
            | OutputTypeChanged
            | SubmoduleRemoved
            | ProviderAliasRequired
            | ProviderConfigured
            | ProviderSourceChanged
            | ProviderMajorRequired
            | AddressGone
            | InstanceKeysChanged => Level::Major,
            VariableAdded | VariableOptional | TypeWidened | OutputAdded | VariableDeprecated
            | OutputDeprecated => Level::Minor,
            TypeDeclared | ConditionChanged | DefaultChanged | ConstraintChanged
            | MovedBlockDropped | ChildNotVisible => Level::Patch,
        }
    }
}
