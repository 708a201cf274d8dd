//! `promote`, `deprecate`, `mark-defective` and `rollback`.

use serde_json::json;

use super::confirmation::{Consent, Done};
use crate::cli::session::CliSession;
use crate::domain::versions::{
    Action, ChangeImpact, ConsequenceKind, Impact, Rollback, RollbackTarget, Status,
    TransitionEffect, lifecycle,
};
use crate::domain::{Decision, IdempotencyKey, ModuleRef, SemVer, Slug, VersionRef};
use crate::error::{Code, Error, Result};

#[derive(clap::Args)]
pub struct ChangeStatus {
    module: ModuleRef,
    version: Option<VersionRef>,
    #[command(flatten)]
    consent: Consent,
}

impl ChangeStatus {
    pub async fn run(self, session: &CliSession, to: Status) -> Result<()> {
        let backend = session.connect_existing()?;
        let state = backend.module_state(&self.module).await?;
        let (slug, default) = (&state.entry.slug, state.default_version());
        let (usual, kind) = if to == Status::Default {
            (state.proposed.as_ref(), "Proposed version")
        } else {
            (default, "Default")
        };
        let version = match &self.version {
            Some(version) => backend.version(&self.module, version).await?.version,
            None => usual.cloned().ok_or_else(|| {
                Error::new(Code::Conflict, format!("{slug} has no {kind}"))
                    .hint(format!("Name a version. `octl status {slug}` shows how things stand."))
            })?,
        };
        // Never a restore, so that an old promotion that runs again rolls nothing back.
        let action = match to {
            Status::Defective => Action::MarkDefective,
            Status::Deprecated => Action::Deprecate,
            Status::Default | Status::Proposed => Action::Promote,
        };
        let goes_back = Action::between(version.lifecycle_status, to) == Some(Action::Restore);
        let how_to_go_back = format!(
            "To go back, use `octl rollback {slug}`. To undo a deprecation, \
             `octl update module-version` has --action restore."
        );
        if goes_back {
            lifecycle::decide(&state, &version, Action::Restore)?;
        }
        let verdict = lifecycle::decide(&state, &version, action).map_err(|error| {
            if goes_back { error.hint(how_to_go_back).detail("current", &version) } else { error }
        })?;
        if verdict == TransitionEffect::AlreadyThere {
            let summary = format!("{version} is {} already.", to.title());
            return session.show(&Done {
                summary,
                next: String::new(),
                changed: false,
                result: json!({"version": version}),
            });
        }

        let impact = backend.impact(&state, &version, action).await?;
        self.consent.ask(&impact.to_string())?;

        let decision = Decision {
            reason: self.consent.reason,
            expected_resource_version: version.resource_version,
        };
        let version = backend
            .transition(
                &self.module,
                &version.uuid.into(),
                action,
                &decision,
                &IdempotencyKey::random(),
            )
            .await?;
        let summary = format!(
            "{version} is now {}{}.{}",
            if to == Status::Default { "the " } else { "" },
            to.title(),
            copies_marked(&impact)
        );
        let gap = impact.consequences.iter().find(|it| it.kind == ConsequenceKind::NoDefault);
        let next = match gap {
            Some(gap) => gap.to_string(),
            None => moving_on(slug, impact.environments.as_ref()),
        };
        let result = json!({"version": version, "impact": impact.environments});
        session.show(&Done { summary, next, changed: true, result })
    }
}

fn copies_marked(impact: &ChangeImpact) -> String {
    impact.copies.iter().map(|copy| format!(" So is {}.", copy.affected_version)).collect()
}

fn moving_on(module: &Slug, impact: Option<&Impact>) -> String {
    let who = match impact.filter(|it| it.touches_environments()) {
        Some(it) => format!(
            "`octl get adoption {module} --version {}` lists who must move.",
            it.affected_version
        ),
        None => format!("`octl status {module}` shows who runs what."),
    };
    format!(
        "No running infrastructure has changed. {who} In an estate, `octl estate sync` follows \
         the Default."
    )
}

#[derive(clap::Args)]
pub struct RollbackCommand {
    module: ModuleRef,
    /// Go back to this released version [default: the Default before the latest one]
    #[arg(long, value_name = "VERSION")]
    to: Option<VersionRef>,
    /// Publish its definition under this new number, and promote that. Needed to go back further than one Default
    #[arg(long = "as", value_name = "NUMBER", requires = "to")]
    publish_as: Option<SemVer>,
    /// Also mark the version that is withdrawn Defective, for good
    #[arg(long)]
    defective: bool,
    #[command(flatten)]
    consent: Consent,
}

impl RollbackCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        let backend = session.connect_existing()?;
        let state = backend.module_state(&self.module).await?;
        let version = match &self.to {
            Some(version) => backend.version(&self.module, version).await?.version,
            None => state.restorable_version()?.clone(),
        };
        let target = RollbackTarget { version, publish_as: self.publish_as };
        let withdrawn = target.check(&state)?;
        let impact = backend.impact_of_rollback(&state, &target, self.defective).await?;
        self.consent.ask(&impact.to_string())?;

        let command = Rollback::new(withdrawn, &target, self.defective, self.consent.reason);
        let moved = backend.roll_back(&self.module, &command, &IdempotencyKey::random()).await?;
        let [withdrawn, default] = &moved.versions[..] else {
            return Err(Error::internal("the server did not say what the rollback moved"));
        };
        let how = match &target.publish_as {
            Some(_) => format!(", with the definition of {},", target.version.number()),
            None => " again,".into(),
        };
        let status = withdrawn.lifecycle_status.title();
        let waiting =
            impact.consequences.iter().find(|it| it.kind == ConsequenceKind::CandidateSuspect);
        let next = moving_on(&state.entry.slug, impact.environments.as_ref());
        session.show(&Done {
            summary: format!("{default} is the Default{how} and {} is {status}.", withdrawn.number())
                + &copies_marked(&impact),
            next: waiting.map(|waiting| format!("{waiting} ")).unwrap_or_default() + &next,
            changed: true,
            result: json!({"withdrawn": withdrawn, "restored": default, "impact": impact.environments}),
        })
    }
}
