//! The store, resource types, module providers and modules.

use super::*;
use crate::api::{self, StoreIdentity};
use crate::domain::access::Permission::*;
use crate::domain::catalogue::{
    CatalogueAction, CatalogueFilter, Entry, MetadataUpdate, ModuleProvider, NewEntry, NewProvider,
    ProviderFilter, ProviderRef, ProviderUpdate, ResourceType, TypeInterface,
};
use crate::domain::{Decision, ModuleRef, Slug};
use crate::engine::creation_scope;

query_parameters!(ProviderFilter { provider_type: "byProviderType" as string });
query_parameters!(CatalogueFilter { include_archived: "include_archived" as boolean });

operations! {
    struct IdentifyStore "Identify the store": GET "/store" => OK
    fn store_identity() -> StoreIdentity;
    requires all([]);
    runs |engine| Ok(StoreIdentity { store_uuid: engine.store_uuid(), api_revision: api::REVISION });

    struct ListResourceTypes "List resource types": GET "/resource-types" => OK
    /// By id.
    fn resource_types(#[InQuery] page: &PageRequest) -> Page<ResourceType>;
    requires all([TypeRead]);
    runs |engine| engine.read(|work| work.resource_types(page));

    struct CreateResourceType "Create a resource type": POST "/resource-types" => CREATED
    fn create_resource_type(#[InBody] interface: &TypeInterface) -> ResourceType;
    requires all([TypeWrite]);
    locks [&interface.id];
    runs |engine| engine.write(|work| work.create_resource_type(interface));
    effect |it| Some(it.resource_type(&interface.id).await?).filter(|it| it.interface == *interface);

    struct ReadResourceType "Read a resource type": GET "/resource-types/{id}" => OK
    fn resource_type(#[InPath] id: &Slug) -> ResourceType;
    requires all([TypeRead]);
    runs |engine| engine.read(|work| work.resource_type(id));

    struct EditResourceType "Refuse to edit a resource type": PATCH "/resource-types/{id}" => OK
    fn edit_resource_type(#[InPath] id: &Slug) -> ResourceType;
    requires all([TypeWrite]);
    runs |engine| engine.read(|work| work.refuse_to_edit_resource_type(id));

    struct DeleteResourceType "Delete a resource type": DELETE "/resource-types/{id}" => NO_CONTENT
    fn delete_resource_type(#[InPath] id: &Slug) -> ();
    requires all([TypeWrite]);
    locks [id];
    runs |engine| engine.write(|work| work.delete_resource_type(id));

    struct SetResourceTypeStatus "Archive or unarchive a resource type":
        POST "/resource-types/{id}/actions/{action}" => OK
    fn set_resource_type_status(
        #[InPath] id: &Slug,
        #[InKeyword] action: CatalogueAction,
        #[InBody] decision: &Decision,
        #[InHeader] key: &Key,
    ) -> ResourceType;
    requires all([TypeWrite]);
    locks [id];
    runs |engine| {
        let receipt = engine.receipt(format!("{action} resource type {id}"), key, decision);
        engine.write_once(receipt, |work| work.set_resource_type_status(id, *action, decision))
    };

    struct ListProviders "List module providers": GET "/module-providers" => OK
    /// By type and id.
    fn providers(#[InQuery] filter: &ProviderFilter, #[InQuery] page: &PageRequest) -> Page<ModuleProvider>;
    requires all([ProviderRead]);
    runs |engine| engine.read(|work| work.providers(filter, page));

    struct CreateProvider "Create a module provider": POST "/module-providers" => CREATED
    fn create_provider(#[InBody] new: &NewProvider) -> ModuleProvider;
    requires all([ProviderWrite]);
    locks [&new.name];
    runs |engine| engine.write(|work| work.create_provider(new));
    effect |it| Some(it.provider(&new.name).await?).filter(|it| it.settings == new.settings);

    struct ReadProvider "Read a module provider": GET "/module-providers/{type}/{id}" => OK
    fn provider(#[InPath] name: &ProviderRef) -> ModuleProvider;
    requires all([ProviderRead]);
    runs |engine| engine.read(|work| work.provider(name));

    struct UpdateProvider "Edit a module provider": PATCH "/module-providers/{type}/{id}" => OK
    fn update_provider(#[InPath] name: &ProviderRef, #[InBody] update: &ProviderUpdate) -> ModuleProvider;
    requires all([ProviderWrite]);
    locks [name];
    runs |engine| engine.write(|work| work.update_provider(name, update));

    struct DeleteProvider "Delete a module provider": DELETE "/module-providers/{type}/{id}" => NO_CONTENT
    fn delete_provider(#[InPath] name: &ProviderRef) -> ();
    requires all([ProviderWrite]);
    locks [name];
    runs |engine| engine.write(|work| work.delete_provider(name));

    struct ListModules "List modules": GET "/module-catalogue" => OK
    /// By lower-cased display name, then slug.
    fn catalogue(#[InQuery] filter: CatalogueFilter) -> Vec<Entry>;
    requires all([ModuleRead]);
    runs |engine| engine.read(|work| work.catalogue(*filter));

    struct CreateModule "Create a module": POST "/module-catalogue" => CREATED
    fn create_entry(#[InBody] entry: &NewEntry, #[InHeader] key: &Key) -> Entry;
    requires all([ModuleWrite]);
    locks [&entry.slug];
    runs |engine| {
        let receipt = engine.receipt(creation_scope(&entry.slug), key, entry);
        engine.write_once(receipt, |work| work.create_entry(entry))
    };

    struct ReadModule "Read a module": GET "/modules/{module}/catalogue" => OK
    fn entry(#[InPath] module: &ModuleRef) -> Entry;
    requires all([ModuleRead]);
    runs |engine| engine.read(|work| work.entry(module));

    struct UpdateModule "Replace the metadata of a module": PATCH "/modules/{module}/catalogue" => OK
    fn update_entry(#[InPath] module: &ModuleRef, #[InBody] update: &MetadataUpdate) -> Entry;
    requires all([ModuleWrite]);
    locks [module];
    runs |engine| engine.write(|work| work.update_entry(module, update));
    effect |it| Some(it.entry(module).await?).filter(|it| it.metadata == update.metadata.clone().trimmed());

    struct SetModuleStatus "Archive or unarchive a module":
        POST "/modules/{module}/catalogue/actions/{action}" => OK
    fn set_entry_status(
        #[InPath] module: &ModuleRef,
        #[InKeyword] action: CatalogueAction,
        #[InBody] decision: &Decision,
        #[InHeader] key: &Key,
    ) -> Entry;
    requires all([ModuleArchive]);
    locks [module];
    runs |engine| {
        let receipt = engine.receipt(format!("{action} module {module}"), key, decision);
        engine.write_once(receipt, |work| work.set_entry_status(module, *action, decision))
    };

    struct DeleteModule "Delete a module without history": DELETE "/modules/{module}" => NO_CONTENT
    fn delete_module(#[InPath] module: &Slug) -> ();
    requires all([ModuleArchive]);
    locks [module];
    runs |engine| engine.write(|work| work.delete_module(module));
}
