use super::Tx;
use super::cell::{Row, cells};
use crate::domain::catalogue::{ModuleProvider, ProviderRef};
use crate::domain::page::PageRequest;
use crate::domain::{OrgId, Storable};
use crate::error::{Error, Result};

const SELECT: &str = "SELECT org, name, settings, created_at FROM module_providers";

fn read(row: &mut Row) -> Result<ModuleProvider> {
    Ok(ModuleProvider {
        org_id: row.take()?,
        name: row.take::<String>()?.parse().map_err(Error::internal)?,
        settings: row.take_record()?,
        created_at: row.take()?,
    })
}

impl Tx<'_> {
    /// Those whose `<type>.<id>` starts with `prefix`.
    pub fn providers(
        &mut self,
        org: &OrgId,
        prefix: &str,
        page: &PageRequest,
    ) -> Result<Vec<ModuleProvider>> {
        let sql = format!(
            "{SELECT} WHERE org = $1 AND substr(name, 1, length($4)) = $4 AND {}",
            self.dialect().page_by("name")
        );
        self.all(&sql, cells![org, page.after(), page.probe(), prefix], read)
    }

    pub fn provider(&mut self, org: &OrgId, name: &ProviderRef) -> Result<Option<ModuleProvider>> {
        let sql = format!("{SELECT} WHERE org = $1 AND name = $2");
        self.first(&sql, cells![org, name.to_string()], read)
    }

    pub fn lock_provider(&mut self, org: &OrgId, name: &ProviderRef) -> Result<()> {
        self.lock(&format!("provider {org} {name}"))
    }

    pub fn save_provider(&mut self, provider: &ModuleProvider) -> Result<()> {
        self.execute(
            "INSERT INTO module_providers (org, name, settings, created_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT (org, name) DO UPDATE SET settings = $3",
            cells![
                provider.org_id,
                provider.name.to_string(),
                provider.settings.stored_json(),
                provider.created_at
            ],
        )
    }

    pub fn delete_provider(&mut self, org: &OrgId, name: &ProviderRef) -> Result<()> {
        let sql = "DELETE FROM module_providers WHERE org = $1 AND name = $2";
        self.execute(sql, cells![org, name.to_string()])
    }

    pub fn keep_provider_for_history(&mut self, org: &OrgId, name: &ProviderRef) -> Result<()> {
        let sql = "INSERT INTO providers_in_history VALUES ($1, $2) ON CONFLICT DO NOTHING";
        self.execute(sql, cells![org, name.to_string()])
    }

    pub fn is_provider_in_history(&mut self, org: &OrgId, name: &ProviderRef) -> Result<bool> {
        let sql = "SELECT name FROM providers_in_history WHERE org = $1 AND name = $2";
        self.exists(sql, cells![org, name.to_string()])
    }
}
