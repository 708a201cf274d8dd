//! `octl create token` and `octl update token`.

use jiff::SignedDuration;
use serde::Serialize;

use super::body::one_of;
use super::durations::duration;
use super::output::{self, Show};
use super::session::CliSession;
use crate::domain::GateLevel;
use crate::domain::access::{Grant, Permission, Token};
use crate::domain::{ModuleGlob, Slug, TokenName};
use crate::engine::tokens::TokenUpdate;
use crate::error::{Error, Result};
use crate::format::input;

/// What tokens and trusts have in common.
#[derive(clap::Args)]
pub struct GrantArgs {
    /// What it may do; `*` is everything
    #[arg(long, required = true, num_args = 1.., value_delimiter = ',', value_parser = input::keyword::<Permission>)]
    permission: Vec<Permission>,
    /// Let it change only these modules, as 'network-*'. It still reads the others
    #[arg(long, value_name = "GLOB", num_args = 1.., value_delimiter = ',')]
    module: Vec<ModuleGlob>,
    /// Which versions the module registry gives it
    #[arg(long, value_name = "GATE", default_value = "protect", value_parser = one_of::<GateLevel>())]
    registry_gate: GateLevel,
}

impl GrantArgs {
    pub fn checked(self) -> Result<Grant> {
        let grant = Grant {
            modules: self.module,
            registry_gate: self.registry_gate,
            ..Grant::of(self.permission)
        };
        match grant.permissions.iter().find(|it| **it != Permission::All && !grant.holds(**it)) {
            Some(permission) => Err(Error::invalid(format!(
                "--module cannot limit {permission}, which changes what all modules share"
            ))
            .hint("Leave it out, or grant it by another token or trust.")),
            None => Ok(grant),
        }
    }
}

#[derive(clap::Args)]
pub struct CreateToken {
    name: TokenName,
    #[command(flatten)]
    grant: GrantArgs,
    /// Limit it to this project
    #[arg(long)]
    project: Option<Slug>,
    /// Limit it to this environment of the project
    #[arg(long, requires = "project")]
    environment: Option<Slug>,
    /// How long it works, as 90d [default: until it is deleted]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    expires: Option<SignedDuration>,
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("change").args(["rotate", "expires"]).required(true).multiple(true))]
pub struct UpdateToken {
    name: TokenName,
    /// Give it a new secret. Its name, permissions and history stay
    #[arg(long)]
    rotate: bool,
    /// How long the old secret works too, as 1h [default: it ends now]
    #[arg(long, value_name = "DURATION", value_parser = duration, requires = "rotate")]
    overlap: Option<SignedDuration>,
    /// How long it works from now on, as 90d
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    expires: Option<SignedDuration>,
}

#[derive(Serialize)]
struct NewToken {
    token: String,
    #[serde(flatten)]
    record: Token,
}

impl Show for NewToken {
    fn for_people(&self) -> String {
        format!("{}\n", self.token)
    }
}

const SHOWN_ONCE: &str = "Keep the token now: it cannot be shown again.";

impl CreateToken {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let access = session.database()?;
        let scope = access.scope(self.project, self.environment).await?;
        let grant = Grant { scope, ..self.grant.checked()? };
        let (record, token) = access.operator().create_token(self.name, grant, self.expires)?;
        output::note(SHOWN_ONCE);
        session.show(&NewToken { token, record })
    }
}

impl UpdateToken {
    pub fn run(self, session: &CliSession) -> Result<()> {
        let update = TokenUpdate {
            lifetime: self.expires,
            overlap: self.rotate.then(|| self.overlap.unwrap_or_default()),
        };
        match session.existing_database()?.operator().update_token(&self.name, update)? {
            (record, Some(token)) => {
                let end = record.overlap_until.filter(|_| self.overlap.is_some());
                output::note(format_args!(
                    "{SHOWN_ONCE} The old secret {}.",
                    end.map_or("has ended".into(), |it| format!("ends at {it:.0}"))
                ));
                session.show(&NewToken { token, record })
            }
            (record, None) => session.show(&record),
        }
    }
}
