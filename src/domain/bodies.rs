//! Reading the bodies of commands, whether they come by HTTP, from a file or from an attribute.

use super::Slug;
use super::catalogue::{Metadata, ProviderRef, ProviderSettings, ProviderUpdate, TypeInterface};
use super::commands::*;
use super::environment::*;
use super::input::{Fields, FromInput, Input};
use super::pin::{BulkCommand, BulkSelection, NewNote, NewPin};
use super::resolution::{ResolutionRequest, Wanted};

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
body!(Launch { version: required, action: required, reason: required, supersede_reason: optional });
body!(ProviderUpdate {
    source: optional,
    version_constraint: optional,
    description: optional,
    configuration: optional
});

body!(NewProject { id: required, display_name: optional });
body!(ProjectUpdate { display_name: required });
body!(EnvironmentTypeUpdate { display_name: optional, is_production: optional });
body!(EnvironmentUpdate { display_name: optional, labels: optional });
body!(NewDeployment { status: required, modules: required });
body!(ModuleVersionRef { module_id: required, module_version_id: required });
body!(ResolutionRequest { modules: required, confirm_defective_version_uuids: or_default });
body!(Wanted { module_id: required, module_version_id: optional });
body!(NewNote { note: required });
body!(NewPin {
    project_uuid: required,
    environment_uuid: required,
    module_uuid: required,
    version_uuid: required,
    reason: required,
    confirm_defective_version_uuid: optional
});

impl FromInput for NewEnvironmentType {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let id = fields.required("id");
        let settings = EnvironmentTypeUpdate {
            display_name: fields.optional("display_name"),
            is_production: fields.optional("is_production"),
        };
        fields.finish();
        Some(Self { id: id?, settings })
    }
}

impl FromInput for NewEnvironment {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (id, env_type_id) = (fields.required("id"), fields.required("env_type_id"));
        let settings = EnvironmentUpdate {
            display_name: fields.optional("display_name"),
            labels: fields.optional("labels"),
        };
        fields.finish();
        Some(Self { id: id?, env_type_id: env_type_id?, settings })
    }
}

fn selection(mut fields: Fields<'_, '_>) -> Option<BulkSelection> {
    let (action, module_uuid) = (fields.required("action"), fields.required("module_uuid"));
    let environment_uuids = fields.required("environment_uuids");
    let confirm_defective_version_uuids = fields.or_default("confirm_defective_version_uuids");
    fields.finish();
    Some(BulkSelection {
        action: action?,
        module_uuid: module_uuid?,
        environment_uuids: environment_uuids?,
        confirm_defective_version_uuids,
    })
}

impl FromInput for BulkSelection {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        selection(input.fields()?)
    }
}

impl FromInput for BulkCommand {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let mut fields = input.fields()?;
        let (preview_fingerprint, reason) =
            (fields.required("preview_fingerprint"), fields.required("reason"));
        Some(Self {
            selection: selection(fields)?,
            preview_fingerprint: preview_fingerprint?,
            reason: reason?,
        })
    }
}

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
