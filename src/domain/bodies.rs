//! Reading the bodies of commands, whether they come by HTTP, from a file or from an attribute.

use super::Slug;
use super::catalogue::{Metadata, ProviderRef, ProviderSettings, ProviderUpdate, TypeInterface};
use super::commands::*;
use super::input::{Fields, FromInput, Input};

/// Implements [`FromInput`] for a struct whose fields are named as its keys. Each field says which
/// method of [`Fields`] reads it.
macro_rules! body {
    ($name:ident { $($field:ident: $how:ident),+ $(,)? }) => {
        impl FromInput for $name {
            fn from_input(input: &Input<'_>) -> Option<Self> {
                let mut fields = input.fields()?;
                $(let $field = fields.$how(stringify!($field));)+
                fields.finish();
                Some(Self { $($field: body!(@$how $field)),+ })
            }
        }
    };
    (@required $field:ident) => { $field? };
    (@$how:ident $field:ident) => { $field };
}

body!(Reasoned { reason: required, expected_resource_version: required });
body!(Successor {
    expected_prerelease_resource_version: required,
    reason: required,
    version: required
});
body!(Supersession { reason: required, version: required });
body!(ProviderUpdate {
    source: optional,
    version_constraint: optional,
    description: optional,
    configuration: optional
});

impl FromInput for TypeInterface {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (id, output_schema) = (fields.required("id"), fields.required("output_schema"));
        let description = fields.or_default("description");
        let module_contract = fields.optional("module_contract");
        let is_developer_accessible = fields.optional("is_developer_accessible").unwrap_or(true);
        fields.finish();
        Some(Self {
            id: id?,
            description,
            output_schema: output_schema?,
            module_contract,
            is_developer_accessible,
        })
    }
}

impl FromInput for NewProvider {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (provider_type, id) = (fields.required("provider_type"), fields.required("id"));
        let settings = ProviderSettings {
            source: fields.required("source").unwrap_or_default(),
            version_constraint: fields.required("version_constraint").unwrap_or_default(),
            description: fields.or_default("description"),
            configuration: fields.or_default("configuration"),
        };
        fields.finish();
        Some(Self { name: ProviderRef { provider_type: provider_type?, id: id? }, settings })
    }
}

impl FromInput for NewEntry {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let slug = slug_or_id(&mut fields);
        let resource_type = fields.required("resource_type");
        let display_name = fields.optional("display_name");
        let (description, tags) = (fields.or_default("description"), fields.or_default("tags"));
        fields.finish();
        let slug = slug?;
        let metadata = Metadata {
            display_name: display_name.unwrap_or_else(|| slug.to_string()),
            description,
            tags,
        };
        Some(Self { slug, resource_type: resource_type?, metadata })
    }
}

fn slug_or_id(fields: &mut Fields<'_, '_>) -> Option<Slug> {
    match (fields.optional::<Slug>("id"), fields.optional("slug")) {
        (Some(id), Some(slug)) if id != slug => {
            fields.refuse("id", "contradicts slug; give one of the two")
        }
        (None, None) => fields.refuse("slug", "is required, under this name or as `id`"),
        (id, slug) => return slug.or(id),
    }
    None
}

impl FromInput for MetadataUpdate {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let metadata = Metadata {
            display_name: fields.required("display_name").unwrap_or_default(),
            description: fields.required("description").unwrap_or_default(),
            tags: fields.required("tags").unwrap_or_default(),
        };
        let revision = fields.required("expected_resource_version");
        fields.finish();
        Some(Self { metadata, expected_resource_version: revision? })
    }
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
        let decision = Reasoned { reason: reason?, expected_resource_version: revision? };
        Some(Self {
            module_id: module_id?,
            module_version_id: module_version_id?,
            action: action?,
            decision,
        })
    }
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
