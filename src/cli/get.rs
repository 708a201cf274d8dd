//! `octl get`.

use super::adoption::GetAdoption;
use super::body::{BodyArgs, InEnvironment};
use super::diff::NamedComparison;
use super::events::GetEvents;
use super::names::{self, PinRef};
use super::output::{self, Format};
use super::session::CliSession;
use crate::backend::Target;
use crate::client::Endpoint;
use crate::domain::catalogue::{CatalogueFilter, ProviderRef};
use crate::domain::environments::{PinFilter, ResolutionRequest, VersionRequest};
use crate::domain::versions::Detail;
use crate::domain::versions::Status;
use crate::domain::versions::VersionFilter;
use crate::domain::{ModuleRef, ProviderName, Slug, VersionRef};
use crate::error::{Error, Result};
use crate::module_call::{CallExample, NO_SERVER, usable_registry};
use crate::orchestrator::Orchestrator;
use crate::source::Interface;

#[derive(clap::Subcommand)]
pub enum Get {
    /// One resource type
    #[command(visible_alias = "rt")]
    ResourceType { id: Slug },
    /// All resource types
    ResourceTypes,
    /// One module provider
    Provider { provider_type: ProviderName, id: ProviderName },
    /// All module providers
    Providers,
    /// One module
    ModuleCatalogueEntry { module: ModuleRef },
    /// All modules
    ModuleCatalogue {
        /// Also list archived modules
        #[arg(long)]
        include_archived: bool,
    },
    /// One version, by SemVer or UUID. JSON and YAML include its definition
    ModuleVersion { module: ModuleRef, version: VersionRef },
    /// The Default and Proposed versions of a module, newest first
    ModuleVersions {
        module: ModuleRef,
        /// Also list Deprecated versions
        #[arg(long)]
        include_deprecated: bool,
        /// Also list Defective versions
        #[arg(long)]
        include_defective: bool,
    },
    /// Who did what to a version, and why
    ModuleVersionHistory { module: ModuleRef, version: VersionRef },
    /// Which environments run a version
    ModuleVersionUsage { module: ModuleRef, version: VersionRef },
    /// What changed between two versions
    ModuleVersionComparison { module: ModuleRef, from: VersionRef, to: VersionRef },
    /// The older lines of a module that are, or were, supported
    ModuleSupportLines { module: ModuleRef },
    /// One project
    Project { id: Slug },
    /// All projects
    Projects,
    /// One environment type
    EnvironmentType { id: Slug },
    /// All environment types
    EnvironmentTypes,
    /// One environment
    Environment(InEnvironment),
    /// All environments of a project
    Environments { project: Slug },
    /// The recorded deployments of an environment, newest first
    ModuleDeployments(InEnvironment),
    /// What an environment may run. Exits with 1 if anything is refused
    ModuleResolution {
        #[command(flatten)]
        environment: InEnvironment,
        #[arg(required = true, value_name = "MODULE[@VERSION]", value_parser = wanted)]
        modules: Vec<VersionRequest>,
        /// A pinned Defective version that may run all the same, also as MODULE@VERSION
        #[arg(long, value_name = "VERSION_UUID")]
        confirm_defective: Vec<String>,
    },
    /// One pin
    ModuleVersionPin { pin: PinRef },
    /// Pins, newest first
    ModuleVersionPins {
        /// Only those of this environment, also as PROJECT/ENV
        #[arg(long, value_name = "UUID")]
        environment_uuid: Option<String>,
        /// Only those of this module, also by its id
        #[arg(long, value_name = "UUID")]
        module_uuid: Option<ModuleRef>,
        /// Also list removed pins
        #[arg(long)]
        include_removed: bool,
    },
    /// What happened to a pin, with its notes
    ModuleVersionPinHistory { pin: PinRef },
    /// What a bulk operation would do. Body: action, module_uuid, environment_uuids; optionally confirm_defective_version_uuids
    ModuleVersionPinBulkPreview(BodyArgs),
    /// All tokens, without their secrets. Works on the database directly
    Tokens,
    /// All trusts. Works on the database directly
    Trusts,
    /// All webhooks, each with its last failure. Works on the database directly
    Webhooks,
    /// Who runs what, with the environments that are unknown
    Adoption(GetAdoption),
    /// What has happened, oldest first. Without --since or --after, the last 50 events
    Events(GetEvents),
}

fn wanted(text: &str) -> Result<VersionRequest, String> {
    let (module, version) =
        text.split_once('@').map_or((text, None), |(module, version)| (module, Some(version)));
    Ok(VersionRequest {
        module_id: module.parse()?,
        module_version_id: version.map(str::parse).transpose()?,
    })
}

impl Get {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let backend = || session.connect();
        match self {
            Self::ResourceType { id } => session.show(&backend()?.resource_type(&id).await?),
            Self::ResourceTypes => session.show(&backend()?.all_resource_types().await?),
            Self::Provider { provider_type, id } => {
                session.show(&backend()?.provider(&ProviderRef { provider_type, id }).await?)
            }
            Self::Providers => session.show(&backend()?.all_providers().await?),
            Self::ModuleCatalogueEntry { module } => {
                let entry = backend()?.entry(&module).await?;
                names::show_one(session, entry).await
            }
            Self::ModuleCatalogue { include_archived } => {
                let entries = backend()?.catalogue(CatalogueFilter { include_archived }).await?;
                names::show(session, &entries, &entries).await
            }
            Self::ModuleVersion { module, version } => {
                let detail = backend()?.version(&module, &version).await?;
                session.show(&detail)?;
                // Not on stdout, where scripts read the table.
                if session.format == Format::Table {
                    output::note(how_to_call(session, &*backend()?, &detail).await?.trim_end());
                }
                Ok(())
            }
            Self::ModuleVersions { module, include_deprecated, include_defective } => {
                let filter = VersionFilter { include_deprecated, include_defective };
                match session.format {
                    Format::Table => session.show(&backend()?.version_list(&module, filter).await?),
                    Format::Json | Format::Yaml => {
                        session.show(&backend()?.all_versions(&module, filter).await?)
                    }
                }
            }
            Self::ModuleVersionHistory { module, version } => {
                session.show(&backend()?.events(&module, &version).await?)
            }
            Self::ModuleVersionUsage { module, version } => {
                session.show(&backend()?.usage(&module, &version).await?)
            }
            Self::ModuleVersionComparison { module, from, to } => {
                let orchestrator = backend()?;
                let comparison = orchestrator.compare(&module, &from, &to).await?;
                let old = orchestrator.version(&module, &from).await?.version;
                let new = orchestrator.version(&module, &to).await?.version;
                let changes = orchestrator.changes_between(&old, &new).await?;
                session.show(&NamedComparison {
                    comparison,
                    changes,
                    name: format!("{module} {from} to {to}"),
                })
            }
            Self::ModuleSupportLines { module } => {
                session.show(&backend()?.support_lines(&module).await?)
            }
            Self::Project { id } => session.show(&backend()?.project(&id).await?),
            Self::Projects => session.show(&backend()?.all_projects().await?),
            Self::EnvironmentType { id } => session.show(&backend()?.environment_type(&id).await?),
            Self::EnvironmentTypes => session.show(&backend()?.all_environment_types().await?),
            Self::Environment(name) => session.show(&backend()?.environment(&name.into()).await?),
            Self::Environments { project } => {
                session.show(&backend()?.all_environments(&project).await?)
            }
            Self::ModuleDeployments(name) => {
                session.show(&backend()?.all_deployments(&name.into()).await?)
            }
            Self::ModuleResolution { environment, modules, confirm_defective } => {
                let mut request =
                    ResolutionRequest { modules, confirm_defective_version_uuids: Vec::new() };
                let environment = environment.into();
                for version in confirm_defective {
                    let (module, number) = names::version(&version, &request.modules[0].module_id)?;
                    let uuid = match version.parse() {
                        Ok(uuid) => uuid,
                        Err(_) => backend()?.version_in(&environment, &module, &number).await?.uuid,
                    };
                    request.confirm_defective_version_uuids.push(uuid);
                }
                let resolutions = backend()?.resolve(&environment, &request).await?;
                session.show(&resolutions)?;
                let refusal =
                    resolutions.modules.into_iter().find_map(|resolution| resolution.refusal);
                refusal.map_or(Ok(()), |refusal| {
                    Err(Error::invalid(refusal.reason).hint(refusal.hint))
                })
            }
            Self::ModuleVersionPin { pin } => {
                names::show_one(session, backend()?.pin(pin.uuid(session).await?).await?).await
            }
            Self::ModuleVersionPins { environment_uuid, module_uuid, include_removed } => {
                let (backend, mut filter) =
                    (backend()?, PinFilter { include_removed, ..PinFilter::default() });
                if let Some(environment) = environment_uuid {
                    filter.environment_uuid =
                        Some(names::environment_uuid(&backend, &environment, None).await?);
                }
                if let Some(module) = module_uuid {
                    filter.module_uuid = Some(backend.module_uuid(&module).await?);
                }
                let pins = backend.pins(filter).await?;
                names::show(session, &pins, &pins).await
            }
            Self::ModuleVersionPinHistory { pin } => {
                session.show(&backend()?.pin_events(pin.uuid(session).await?).await?)
            }
            Self::ModuleVersionPinBulkPreview(body) => {
                let preview = backend()?.preview_bulk(&names::read(&body, session).await?).await?;
                names::show_preview(session, &preview).await
            }
            Self::Tokens => session.show(&session.existing_database()?.operator().tokens()?),
            Self::Trusts => session.show(&session.existing_database()?.operator().trusts()?),
            Self::Webhooks => session.show(&session.existing_database()?.operator().webhooks()?),
            Self::Adoption(adoption) => adoption.run(session).await,
            Self::Events(events) => events.run(session).await,
        }
    }
}

async fn how_to_call(
    session: &CliSession,
    orchestrator: &Orchestrator,
    detail: &Detail,
) -> Result<String> {
    let version = &detail.version;
    let state = orchestrator.module_state(&(&version.module_slug).into()).await;
    let interface =
        orchestrator.code_of(detail).await?.and_then(|it| Interface::of_package(&it).ok());
    let settings = session.settings()?;
    let example = CallExample {
        detail,
        interface: interface.as_ref(),
        submodule: None,
        registry: match &settings.target {
            Target::Http(Endpoint { url, .. }) => {
                usable_registry(url.authority(), url.scheme() == "https")
            }
            _ => Err(NO_SERVER),
        },
        is_released: state.is_ok_and(|state| state.is_released(version)),
    };
    Ok(match example.configuration() {
        Err(why) => {
            format!("\nIts code is inline, so only the registry could deliver it. But {why}.")
        }
        Ok(call) if version.lifecycle_status == Status::Defective => {
            format!("\nIt is Defective, so call it only to destroy what runs it:\n\n{call}")
        }
        Ok(call) => format!("\nTo call it:\n\n{call}"),
    })
}
