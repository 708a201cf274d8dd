//! Resource identity: the few string attributes that name an object, apart from its state.

use std::collections::BTreeMap;

use rmpv::ValueRef;
use tf_provider::Diagnostics;
use tf_provider::schema::Schema;

use super::proto::resource_identity_schema::IdentityAttribute;
use super::proto::{DynamicValue, ResourceIdentityData, ResourceIdentitySchema};
use super::value::{attributes, decode, encode};

#[derive(Clone, Copy)]
pub struct Identity {
    /// In the order in which the import id has them.
    pub attributes: &'static [&'static str],
    /// What stands between them in the import id.
    pub separator: &'static str,
}

impl Identity {
    pub const fn of(attributes: &'static [&'static str]) -> Option<Self> {
        Some(Self { attributes, separator: "/" })
    }

    pub(super) fn schema(self, resource: &Schema) -> ResourceIdentitySchema {
        let describe = |&name: &&str| IdentityAttribute {
            name: name.into(),
            r#type: br#""string""#.into(),
            required_for_import: true,
            description: resource.block.attributes[name].description.content.clone(),
        };
        ResourceIdentitySchema {
            version: 0,
            identity_attributes: self.attributes.iter().map(describe).collect(),
        }
    }

    /// It is always read off the state, because OpenTofu erases identities that it does not know.
    /// `None` while a part is unknown, which would fail the plan of an update.
    pub(super) fn within(self, state: &DynamicValue) -> Option<ResourceIdentityData> {
        let members = attributes(state);
        let part = |&name: &&'static str| match members
            .iter()
            .find(|(key, _)| *key == ValueRef::from(name))?
        {
            (_, ValueRef::String(text)) => Some((name, text.as_str()?)),
            _ => None,
        };
        let parts: BTreeMap<_, _> = self.attributes.iter().map(part).collect::<Option<_>>()?;
        Some(ResourceIdentityData { identity_data: encode(&mut Diagnostics::default(), &parts) })
    }

    pub(super) fn import_id(
        self,
        diags: &mut Diagnostics,
        identity: &ResourceIdentityData,
    ) -> Option<String> {
        let mut parts: BTreeMap<String, Option<String>> =
            decode(diags, identity.identity_data.as_ref())?;
        let ordered =
            self.attributes.iter().map(|&name| parts.remove(name).flatten().unwrap_or_default());
        Some(ordered.collect::<Vec<_>>().join(self.separator))
    }
}
