//! `octl create trust` and `octl get trusts`.

use std::collections::BTreeMap;

use itertools::Itertools;
use jiff::Timestamp;
use uuid::Uuid;

use super::session::CliSession;
use super::tables::row;
use super::tokens::GrantArgs;
use crate::domain::TokenName;
use crate::domain::access::{ClaimTemplate, IssuerUrl, Trust};
use crate::error::{Error, Result};
use crate::format::input::check_text;
use crate::limits;

#[derive(clap::Args)]
pub struct CreateTrust {
    name: TokenName,
    /// The issuer's URL, as its tokens have it in `iss`
    #[arg(long, value_name = "URL")]
    issuer: IssuerUrl,
    /// What `aud` must be: for people the console's client id, and for jobs the server's URL
    #[arg(long, value_parser = value)]
    audience: String,
    /// A claim that must have this value, or be a list with it. All of them must match
    #[arg(long, value_name = "KEY=VALUE", required = true, num_args = 1.., value_parser = claim)]
    claim: Vec<(String, String)>,
    /// Limit it to this project. {KEY} stands for a claim's value
    #[arg(long)]
    project: Option<ClaimTemplate>,
    /// Limit it to this environment of the project, such as '{environment}'
    #[arg(long, requires = "project")]
    environment: Option<ClaimTemplate>,
    #[command(flatten)]
    grant: GrantArgs,
}

fn value(text: &str) -> Result<String, String> {
    check_text(text, limits::SOURCE_CHARS)?;
    if text.trim().is_empty() || text.contains('*') {
        return Err("must be one exact value, and not empty or a pattern".into());
    }
    Ok(text.into())
}

fn claim(text: &str) -> Result<(String, String), String> {
    let (name, wanted) = text.split_once('=').ok_or("write it like repository_id=123456")?;
    Ok((value(name)?, value(wanted)?))
}

row!(Trust, it =>
    Name: it.name,
    Issuer: it.issuer,
    Audience: it.audience,
    Claims: it.claims.iter().map(|(name, value)| format!("{name}={value}")).join(" "),
    Scope: it.project.iter().chain(&it.environment).join("/"),
    Modules: it.modules.iter().join(","),
    Permissions: it.permissions.iter().join(","),
);

impl CreateTrust {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        if let Some(name) = self.claim.iter().map(|(name, _)| name).duplicates().next() {
            return Err(Error::invalid(format!("--claim: {name} is given twice"))
                .hint("To accept either value, make a trust for each."));
        }
        let claims = BTreeMap::from_iter(self.claim);
        if claims.keys().all(|name| ["iss", "aud", "azp"].contains(&name.as_str())) {
            return Err(Error::invalid(
                "--claim: everybody who can get a token of this issuer would pass",
            )
            .hint(
                "Add a claim that says who it is, such as groups, repository_id or project_id.",
            ));
        }
        let (access, grant) = (session.database()?, self.grant.checked()?);
        // A misspelt id would otherwise show only once a job is refused.
        let constant = |it: &Option<ClaimTemplate>| it.as_ref().and_then(ClaimTemplate::constant);
        access.scope(constant(&self.project), constant(&self.environment)).await?;
        let trust = Trust {
            name: self.name,
            org_id: access.operator().org.clone(),
            uuid: Uuid::new_v4(),
            issuer: self.issuer,
            audience: self.audience,
            claims,
            permissions: grant.permissions,
            project: self.project,
            environment: self.environment,
            modules: grant.modules,
            registry_gate: grant.registry_gate,
            created_at: Timestamp::now(),
        };
        access.operator().create_trust(&trust)?;
        session.show(&trust)
    }
}
