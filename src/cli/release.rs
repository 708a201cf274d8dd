//! `octl release`.

use std::path::PathBuf;

use jiff::Timestamp;

use super::output::{self, Show, printable};
use super::session::CliSession;
use super::{annotations, body};
use crate::domain::catalogue::TypeInterface;
use crate::domain::tags::TagPattern;
use crate::domain::versions::ReleaseLine;
use crate::domain::{Reason, SemVer, Slug};
use crate::error::{Error, Result};
use crate::format::prose::first_few;
use crate::orchestrator::Orchestrator;
use crate::release::backfill::Backfill;
use crate::release::{
    Check, Options, Origin, Publisher, ReleaseReport, Tag, TagFilter, TagReader, Waiver, Waivers,
};
use crate::source::{Changes, Repository};

#[derive(clap::Args)]
pub struct ReleaseCommand {
    /// Such as network/v1.8.0. With --check, the tag that is intended
    #[arg(required_unless_present_any = ["all", "check"])]
    tag: Option<String>,
    /// The git repository
    #[arg(long, value_name = "DIR", default_value = ".")]
    repo: PathBuf,
    /// The module's directory [default: modules/MODULE, the one in the tag, or the top for a plain tag]
    #[arg(long, value_name = "SUBDIR")]
    path: Option<String>,
    /// Where consumers clone it [default: the remote's URL, without credentials]
    #[arg(long)]
    url: Option<String>,
    /// The module, for plain tags such as v1.2.3
    #[arg(long)]
    module: Option<String>,
    /// How the tags are spelt, with {module} and {version}, if in no usual way
    #[arg(long, value_name = "PATTERN")]
    tag_pattern: Option<TagPattern>,
    /// Accept a tag from another repository or directory than the module's latest version
    #[arg(long)]
    moved: bool,
    /// Make the catalogue entry if it is missing
    #[arg(long)]
    create: bool,
    /// The type for --create. If it is missing too, it is made without constraints
    #[arg(long, value_name = "ID", default_value = TypeInterface::USUAL)]
    resource_type: Slug,
    /// The outputs to declare, as JSON or @FILE. A constrained type needs this
    #[arg(long, value_name = "JSON")]
    output_schema: Option<String>,
    /// Also make it the Default. Needs --reason
    #[arg(long, requires = "reason")]
    promote: bool,
    /// Deprecate the Proposed version in its favour. Needs --reason
    #[arg(long, requires = "reason")]
    supersede: bool,
    /// Publish a number below the Default as a fix to an older line. With --all, every such tag
    #[arg(long, conflicts_with_all = ["promote", "supersede"])]
    backport: bool,
    /// Accept too small a number, and say so in the release notes
    #[arg(long, requires = "reason")]
    allow_breaking: bool,
    /// Accept the findings of these rules only, such as variable-removed or same-as-defective
    #[arg(long, value_name = "RULE", requires = "reason", value_delimiter = ',')]
    allow: Vec<Waiver>,
    /// Why; the history keeps it
    #[arg(long)]
    reason: Option<Reason>,
    /// Check everything, but write nothing
    #[arg(long)]
    dry_run: bool,
    /// Compare the working tree with the Default, and print the smallest valid next version. Without a tag or --module, for every module that changed
    #[arg(long, conflicts_with_all = ["all", "promote", "create"])]
    check: bool,
    /// With --check, print the findings as annotations on a pull request
    #[arg(long, value_name = "CI", requires = "check")]
    annotate: Option<Annotations>,
    /// Publish every tag, and promote the highest stable one
    #[arg(long, conflicts_with_all = ["tag", "promote"])]
    all: bool,
    /// With --all, leave out the tags below this number
    #[arg(long, value_name = "NUMBER", requires = "all", conflicts_with = "tag")]
    since: Option<SemVer>,
    /// With --all, leave out this tag, or those that match a pattern with *. Repeat it for more
    #[arg(long, value_name = "TAG", requires = "all", conflicts_with = "tag")]
    exclude: Vec<glob::Pattern>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Annotations {
    Github,
}

impl ReleaseCommand {
    pub async fn run(self, session: &CliSession) -> Result<()> {
        if self.backport && self.reason.is_none() && !self.check && !self.all {
            return Err(Error::invalid("--backport needs --reason"));
        }
        if self.backport && self.check && self.tag.is_none() {
            return Err(Error::invalid(
                "--check --backport needs the intended tag, which names the line",
            )
            .hint("Give it, as in `octl release --check --backport network/v1.4.3`."));
        }
        let repository = Repository::open(&self.repo)?;
        let origin = Origin {
            repository: &repository,
            url: self.url.as_deref(),
            path: self.path.as_deref(),
        };
        let reader =
            TagReader { module: self.module.as_deref(), pattern: self.tag_pattern.as_ref() };
        let tag = self.tag.as_deref().map(|tag| reader.read(tag)).transpose()?;
        let options = Options {
            create_as: self.create.then(|| self.resource_type.clone()),
            output_schema: self
                .output_schema
                .as_deref()
                .map(|source| body::load_json(source, "--output-schema"))
                .transpose()?,
            reason: self.reason.clone(),
            promote: self.promote,
            supersede: self.supersede,
            backport: self.backport,
            waivers: Waivers {
                named: self
                    .allow
                    .iter()
                    .copied()
                    .chain(self.moved.then_some(Waiver::SourceMoved))
                    .collect(),
                breaking: self.allow_breaking,
            },
            dry_run: self.dry_run,
        };
        // Against a new, empty store, every check would pass.
        let orchestrator =
            if self.check { session.connect_existing()? } else { session.connect()? };
        let publisher = Publisher { orchestrator: &orchestrator, origin: &origin };
        let verdict = match tag {
            _ if self.check => return self.check(session, &publisher, tag, &options).await,
            Some(tag) => {
                reader.check_suffix(&tag, &repository)?;
                let report = publisher.release(tag, &options).await?;
                session.show(&report)?;
                print_warnings(&report);
                if report.is_backport {
                    say_if_unsupported(&orchestrator, &report).await?;
                }
                report.check_not_held_back()
            }
            None => {
                let progress = output::progress();
                let advance = move |total| progress("Releasing", total);
                let filter = TagFilter {
                    since: self.since.clone(),
                    exclude: self.exclude.clone(),
                    only: None,
                };
                for pattern in filter.idle_patterns(publisher.origin.repository) {
                    output::warning(format_args!(
                        "--exclude {pattern} matches no tag. Give a whole tag, or a pattern such as 'network/*'."
                    ));
                }
                let backfill = publisher.backfill(reader, &filter, &options, advance).await?;
                session.show(&backfill)?;
                conclude_backfill(&backfill)
            }
        };
        if self.dry_run {
            output::note("This was a dry run: nothing was written.");
        }
        verdict
    }

    async fn check(
        &self,
        session: &CliSession,
        publisher: &Publisher<'_>,
        tag: Option<Tag>,
        options: &Options,
    ) -> Result<()> {
        let is_one = tag.is_some() || self.module.is_some();
        let (checks, verdict) = match (&tag, &self.module) {
            (Some(tag), _) => {
                let check = publisher.check_tag(tag, options).await?;
                let verdict = check.allow(&tag.number, &options.waivers);
                (vec![check], verdict)
            }
            (None, Some(module)) => (vec![publisher.check_module(module, options).await?], Ok(())),
            (None, None) => publisher.check_changed(options).await?,
        };
        match self.annotate {
            Some(Annotations::Github) => output::data(
                &checks
                    .iter()
                    .map(|it| annotations::for_github(it, is_one && verdict.is_err()))
                    .collect::<String>(),
            )?,
            None if is_one => session.show(&checks[0])?,
            None => session.show(&ChangedModules(checks))?,
        }
        verdict
    }
}

fn print_warnings(report: &ReleaseReport) {
    for warning in &report.warnings {
        output::warning(format_args!("{}: {warning}", report.tag));
    }
}

fn conclude_backfill(backfill: &Backfill) -> Result<()> {
    for report in &backfill.released {
        print_warnings(report);
        if let Err(held_back) = report.check_not_held_back() {
            output::warning(held_back.sentences());
        }
    }
    let too_small = backfill.too_small();
    if !too_small.is_empty() {
        output::warning(format_args!(
            "these numbers are too small for their changes: {}",
            first_few(&too_small, 10)
        ));
    }
    let refused: Vec<_> =
        backfill.skipped.iter().filter(|it| it.is_refused).map(|it| &it.tag).collect();
    let message = if backfill.released.is_empty() {
        "no tag could be released".into()
    } else if !refused.is_empty() {
        format!("some tags were refused: {}", first_few(&refused, 10))
    } else {
        return Ok(());
    };
    Err(Error::invalid(message).hint(if backfill.skipped.is_empty() {
        "Tags look like network/v1.8.0, or v1.8.0 with --module."
    } else {
        "Each tag is listed with the reason why it was skipped. To pass one over, give --exclude."
    }))
}

async fn say_if_unsupported(orchestrator: &Orchestrator, report: &ReleaseReport) -> Result<()> {
    let (module, number) = (&report.module_id, &report.semantic_version);
    let lines = orchestrator.support_lines(&module.into()).await?;
    if !lines.iter().any(|it| it.line.contains(number) && it.is_in_force(Timestamp::now())) {
        output::note(format_args!(
            "No environment may ask for it until its line is supported: octl support {module} {} \
             --reason WHY",
            ReleaseLine::of(number)
        ));
    }
    Ok(())
}

#[derive(serde::Serialize)]
struct ChangedModules(Vec<Check>);

impl Show for ChangedModules {
    fn for_people(&self) -> String {
        let each =
            self.0.iter().map(|check| format!("{}\n{}\n", check.module_id, check.for_people()));
        format!("{}Modules that changed: {}\n", each.collect::<String>(), self.0.len())
    }
}

fn findings(changes: Option<&Changes>) -> String {
    changes
        .iter()
        .flat_map(|changes| &changes.findings)
        .map(|finding| format!("{}\n", &finding.in_full()[1..]))
        .collect()
}

impl Show for Check {
    fn for_people(&self) -> String {
        let heading = self
            .changes
            .as_ref()
            .map_or("There is no Default from git to compare with.".into(), |changes| {
                format!("Findings since {}: {}", changes.since, changes.findings.len())
            });
        printable(&format!(
            "{heading}\n{}Smallest valid next version: {}\n",
            findings(self.changes.as_ref()),
            self.next_version
        ))
    }
}

impl Show for ReleaseReport {
    fn for_people(&self) -> String {
        let done = match (&self.steps[..], &self.version) {
            ([], Some(version)) => format!(
                "nothing to do, as {version} is published and {}",
                version.lifecycle_status.title()
            ),
            (steps, _) => steps.join("; "),
        };
        printable(&format!("{}: {done}\n{}", self.tag, findings(self.changes.as_ref())))
    }
}

impl Show for Backfill {
    fn for_people(&self) -> String {
        let released = self.released.iter().filter(|report| !report.steps.is_empty());
        let skipped: String = self
            .skipped
            .iter()
            .map(|skipped| format!("{}: skipped, because {}\n", skipped.tag, skipped.reason))
            .collect();
        let (new, lines) = (self.new_count, released.map(Show::for_people).collect::<String>());
        format!(
            "{lines}{}{new} released, {} already there, {} skipped.\n",
            printable(&skipped),
            self.released.len() - new,
            self.skipped.len()
        )
    }
}
