//! `octl export`.

use std::collections::BTreeSet;

use super::output;
use super::session::CliSession;
use crate::domain::ModuleRef;
use crate::domain::catalogue::CatalogueFilter;
use crate::domain::versions::VersionFilter;
use crate::error::Result;
use crate::export::Exported;

#[derive(clap::Args)]
pub struct Export {
    /// Only these modules, with the types and providers that they use [default: everything]
    #[arg(value_name = "MODULE")]
    modules: Vec<ModuleRef>,
    /// Begin with a required_providers block, for a directory that has none
    #[arg(long)]
    standalone: bool,
}

impl Export {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let backend = session.connect()?;
        let everything = self.modules.is_empty();
        let mut entries =
            if everything { backend.catalogue(CatalogueFilter::ALL).await? } else { Vec::new() };
        for module in &self.modules {
            entries.push(backend.entry(module).await?);
        }
        entries.sort_by(|a, b| a.slug.cmp(&b.slug));
        entries.dedup();

        let (mut modules, mut used) = (Vec::new(), BTreeSet::new());
        for entry in entries {
            let versions = backend.all_versions(&(&entry.slug).into(), VersionFilter::ALL).await?;
            used.insert(entry.resource_type.to_string());
            for content in versions.iter().map(|detail| &detail.definition.content) {
                used.extend(
                    content.resources().map(|(_, resource)| resource.resource_type.clone()),
                );
                used.extend(content.provider_mapping.values().cloned());
            }
            modules.push((entry, versions));
        }

        let mut document = Exported::default();
        if self.standalone {
            document.require_provider();
        }
        for found in backend.all_resource_types().await? {
            if !found.built_in && (everything || used.contains(&*found.interface.id)) {
                document.resource_type(found.interface);
            }
        }
        for provider in backend.all_providers().await? {
            if everything || used.contains(&provider.name.to_string()) {
                document.provider(provider);
            }
        }
        for (entry, versions) in &modules {
            document.entry(entry);
            versions.iter().rev().for_each(|detail| document.version(detail));
            backend
                .support_lines(&(&entry.slug).into())
                .await?
                .iter()
                .for_each(|it| document.support_line(it));
        }
        document.warnings.iter().for_each(output::warning);
        output::data(&document.to_string())
    }
}
