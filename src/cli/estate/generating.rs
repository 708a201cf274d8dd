//! `generate`, `check` and `hook`: three ends to the same survey.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::report;
use crate::cli::output;
use crate::cli::session::Session;
use crate::domain::Result;
use crate::estate::terraform::{Cli, Plan, saved_plan};
use crate::estate::{
    Changes, Estate, Findings, Gate, Gatekeeper, Library, Root, Site, canonical, check,
};
use crate::files;

const NOTHING_WRITTEN: &str = "Nothing was written.";

/// Lies in Terragrunt's working directory unless the last hook passed. Error hooks also fire when
/// ours refuses, and that must not be recorded as a failed apply.
pub const HOOK_REFUSED: &str = ".octl-hook-refused";

#[derive(clap::Args)]
pub struct Selection {
    /// A root module
    #[arg(default_value = ".")]
    pub dir: PathBuf,
    /// Every root of the estate at or below that directory
    #[arg(long)]
    pub all: bool,
}

#[derive(Default, clap::Args)]
pub struct Handling {
    /// Use this working copy of the modules in place of any version
    #[arg(long, value_name = "PATH")]
    local: Option<PathBuf>,
    /// Skip a module even if that destroys it. Also PO_ALLOW_DESTROY=1
    #[arg(long)]
    allow_destroy: bool,
}

impl Handling {
    fn may_destroy(&self) -> bool {
        self.allow_destroy
            || std::env::var("PO_ALLOW_DESTROY").is_ok_and(|value| matches!(&*value, "1" | "true"))
    }
}

pub struct Survey {
    pub estate: Estate,
    pub roots: Vec<Root>,
    pub findings: Findings,
}

impl Survey {
    pub fn of(selection: &Selection, handling: &Handling) -> Result<Self> {
        let dir = canonical(&selection.dir)?;
        let (estate, library) = (Estate::around(&dir)?, Library::default());
        if !selection.all {
            return Ok(Self::of_sites(estate, &library, vec![dir.into()], handling));
        }
        let progress = output::progress("Reading", 0);
        let roots = library.roots(&estate, &dir, &|total| {
            progress.set_length(total as u64);
            progress.inc(1);
        })?;
        // With no root, the directory itself is surveyed, which says that it has no Terraform files.
        let sites = if roots.is_empty() { vec![dir] } else { roots };
        Ok(Self::of_sites(estate, &library, sites.into_iter().map(Site::from).collect(), handling))
    }

    pub fn in_terragrunt(home: &Path, handling: &Handling) -> Result<Self> {
        let site = Site { home: canonical(home)?, work: canonical(Path::new("."))? };
        Ok(Self::of_sites(Estate::around(&site.home)?, &Library::default(), vec![site], handling))
    }

    fn of_sites(estate: Estate, library: &Library, sites: Vec<Site>, handling: &Handling) -> Self {
        let mut findings = Findings::default();
        let roots = each(sites, &mut findings, |site, findings| {
            Root::survey(&estate, library, site, handling.local.as_deref(), findings)
        });
        Self { roots: roots.into_iter().flatten().collect(), estate, findings }
    }

    /// Applies the estate's gate, but no more strictly than `at_most`.
    pub async fn gate(&mut self, session: &Session, at_most: Gate) -> Result<()> {
        let level = self.estate.settings.gate.min(at_most);
        if level == Gate::Off {
            return Ok(());
        }
        let asking = async {
            let (orchestrator, unrestricted) = session.connect_existing()?;
            let keeper = Gatekeeper { orchestrator, level, unrestricted };
            let progress = output::progress("Resolving", self.roots.len());
            for root in progress.wrap_iter(self.roots.iter_mut()) {
                keeper.admit(&self.estate, root, &mut self.findings).await?;
            }
            Ok(())
        };
        asking.await.or_else(|error| level.tolerate(error, &mut self.findings))
    }

    /// With a skip, a plan that only deletes may be an accident, not a destroy.
    fn is_destroyed_by(&self, plan: Option<&Plan>) -> bool {
        plan.is_some_and(Plan::destroys_everything)
            && self.roots.iter().all(|root| root.skipped().next().is_none())
    }

    fn inspect(&mut self, look: impl Fn(&Root, &mut Findings) + Sync) {
        let progress = output::progress("Checking", self.roots.len());
        each(self.roots.iter().collect(), &mut self.findings, |root, findings| {
            look(root, findings);
            progress.inc(1);
        });
    }

    fn changes(&mut self) -> Changes {
        let mut all = Changes::default();
        for changes in each(self.roots.iter().collect(), &mut self.findings, |root, findings| {
            Changes::for_root(&self.estate, root, findings)
        }) {
            all.merge(changes, &mut self.findings);
        }
        all
    }

    /// Returns how many files changed. `plan` is a saved plan that is about to be applied.
    async fn generate(
        mut self,
        session: &Session,
        handling: &Handling,
        stakes: Stakes,
        plan: Option<&Plan>,
    ) -> Result<usize> {
        self.gate(session, if stakes == Stakes::Apply { Gate::Enforce } else { Gate::Warn })
            .await?;
        let mut deferred = Vec::new();
        if stakes == Stakes::Apply {
            let defer = |(index, root): (usize, &Root), findings: &mut Findings| {
                plan.iter().for_each(|plan| check::planned(root, plan, findings));
                let later =
                    !handling.may_destroy() && plan.is_none() && root.needs_install_to_read_state();
                if !later && !handling.may_destroy() {
                    root.check_skips_destroy_nothing(plan, findings);
                }
                later.then_some(index)
            };
            deferred.extend(
                each(self.roots.iter().enumerate().collect(), &mut self.findings, defer)
                    .into_iter()
                    .flatten(),
            );
        }
        let changes = self.changes();
        if stakes == Stakes::Init {
            // The hook runs again for the command that follows, and says it all then.
            self.findings = Findings { errors: self.findings.errors, ..Findings::default() };
        }
        report(self.findings, NOTHING_WRITTEN)?;
        if deferred.is_empty() {
            return changes.apply();
        }

        let (reversal, count, mut findings) =
            (changes.reversal(), changes.apply()?, Findings::default());
        for root in deferred.into_iter().map(|index| &self.roots[index]) {
            // If this fails, the check says that the state cannot be read.
            _ = Cli::at(&root.site.work).install_modules();
            root.check_skips_destroy_nothing(None, &mut findings);
        }
        if !findings.errors.is_empty() {
            reversal.apply()?;
        }
        report(findings, "The generated files are as they were.").map(|()| count)
    }
}

/// What the generated files are about to be used for.
#[derive(Clone, Copy, PartialEq)]
enum Stakes {
    Init,
    Apply,
    Destroy,
}

/// Works on the items side by side, and keeps their findings in order.
fn each<T: Send, U: Send>(
    items: Vec<T>,
    all: &mut Findings,
    work: impl Fn(T, &mut Findings) -> U + Sync,
) -> Vec<U> {
    let one = |item| {
        let mut findings = Findings::default();
        (work(item, &mut findings), findings)
    };
    let (results, findings): (Vec<_>, Vec<_>) = items.into_par_iter().map(one).unzip();
    findings.into_iter().for_each(|findings| all.absorb(findings));
    results
}

pub async fn generate(
    session: &Session,
    selection: &Selection,
    handling: &Handling,
    for_destroy: bool,
) -> Result<()> {
    let stakes = if for_destroy { Stakes::Destroy } else { Stakes::Apply };
    match Survey::of(selection, handling)?.generate(session, handling, stakes, None).await? {
        0 => output::note("Up to date."),
        count => output::note(format_args!(
            "Generated files changed: {count}. Run init before you plan."
        )),
    }
    Ok(())
}

pub async fn hook(
    session: &Session,
    dir: &Path,
    handling: &Handling,
    arguments: &[PathBuf],
) -> Result<()> {
    files::write(Path::new(HOOK_REFUSED), "")?;
    let command = std::env::var("TG_CTX_COMMAND").unwrap_or_default();
    let plan = saved_plan(arguments)
        .filter(|_| command == "apply")
        .map(|file| Cli::at(Path::new(".")).plan(file))
        .transpose()?;
    let survey = Survey::in_terragrunt(dir, handling)?;
    // Auto-init runs ahead of a destroy too, so init cannot be gated either.
    let stakes = match &*command {
        "init" => Stakes::Init,
        "destroy" => Stakes::Destroy,
        _ if survey.is_destroyed_by(plan.as_ref()) => Stakes::Destroy,
        _ => Stakes::Apply,
    };
    survey.generate(session, handling, stakes, plan.as_ref()).await?;
    if stakes != Stakes::Init {
        Cli::at(Path::new(".")).install_modules()?;
    }
    fs::remove_file(HOOK_REFUSED)
        .map_err(|cause| files::failure("remove", Path::new(HOOK_REFUSED), &cause))
}

pub async fn check(
    session: &Session,
    selection: &Selection,
    handling: &Handling,
    plan: Option<&Path>,
) -> Result<()> {
    let mut survey = Survey::of(selection, handling)?;
    let plan = plan.map(|file| Cli::at(&selection.dir).plan(file)).transpose()?;
    let is_destroy = survey.is_destroyed_by(plan.as_ref());
    survey.gate(session, if is_destroy { Gate::Warn } else { Gate::Enforce }).await?;
    let changes = survey.changes();
    let stale = changes
        .stale()
        .into_iter()
        .map(|path| format!("{}: this is stale. Run `octl estate generate`.", files::shown(path)));
    survey.findings.errors.extend(stale);
    survey.inspect(|root, findings| {
        check::installed(root, findings);
        if let Some(plan) = &plan {
            check::planned(root, plan, findings);
            if !handling.may_destroy() {
                root.check_skips_destroy_nothing(Some(plan), findings);
            }
        }
    });
    report(survey.findings, "Put that right before you apply.")?;
    output::note("Up to date.");
    Ok(())
}
