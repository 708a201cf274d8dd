//! The filters that the two views of adoption share.

use std::collections::HashSet;

use itertools::Itertools;
use maud::{Markup, html};
use strum::VariantArray;

use crate::domain::Slug;
use crate::domain::catalogue::CatalogueFilter;
use crate::domain::environments::{AdoptionStatus, VersionInUse};
use crate::domain::versions::Declarations;
use crate::error::Result;
use crate::format::input::nearest;
use crate::server::console::request::ConsoleRequest;
use crate::server::console::{links, parts};

pub struct FilteredAdoption {
    /// What passes every filter but that of the status.
    pub rows: Vec<VersionInUse>,
    /// The calls of scanned roots that pass every filter.
    pub declared: Declarations,
    /// `None` is everything.
    pub status: Option<AdoptionStatus>,
    /// The heading, the totals and the form.
    pub controls: Markup,
    pub has_environments: bool,
}

fn title(status: AdoptionStatus) -> &'static str {
    match status {
        AdoptionStatus::Attention => "Need attention",
        AdoptionStatus::Defective => "Defective",
        AdoptionStatus::Deprecated => "Deprecated",
        AdoptionStatus::Unknown => "Unknown",
        AdoptionStatus::Proposed => "Proposed",
        AdoptionStatus::Default => "Default",
        AdoptionStatus::Pinned => "Pinned",
    }
}

impl FilteredAdoption {
    /// `usual` is the status of a page that names none.
    pub async fn of(request: &ConsoleRequest, usual: Option<AdoptionStatus>) -> Result<Self> {
        let text = |name| request.query_text(name).trim().to_lowercase();
        let [name, module, project, kind] = ["q", "module", "project", "type"].map(text);
        let status =
            if text("status") == "all" { None } else { request.keyword("status")?.or(usual) };
        let mut rows = request.orchestrator.versions_in_use(&Default::default()).await?;
        let has_environments = !rows.is_empty();
        let options = |value: fn(&VersionInUse) -> &str| {
            rows.iter()
                .map(value)
                .unique()
                .sorted()
                .map(|it| (it.to_owned(), it.to_owned()))
                .collect_vec()
        };
        let (projects, types) = (options(|it| &it.project_id), options(|it| &it.environment_type));

        let modules = matching_modules(request, &module, &rows).await;
        rows.retain(|it| {
            it.environment().contains(&name)
                && (project.is_empty() || *it.project_id == project)
                && (kind.is_empty() || it.environment_type == kind)
                && modules.as_ref().is_ok_and(|all| {
                    module.is_empty() || it.module_id.as_ref().is_none_or(|it| all.contains(it))
                })
        });
        let mut declared = request.orchestrator.declarations(&Default::default()).await?;
        declared.calls.retain(|it| {
            let is_listed = |id| modules.as_ref().is_ok_and(|all| all.contains(id));
            it.root_name().to_lowercase().contains(&name)
                && project.is_empty()
                && kind.is_empty()
                && (module.is_empty() || it.module_id.as_ref().is_none_or(is_listed))
                && status.is_none_or(|wanted| wanted.includes(it.lifecycle_status, false))
        });
        let total = |wanted: Option<AdoptionStatus>| {
            let matching = rows.iter().filter(|it| wanted.is_none_or(|wanted| it.is(wanted)));
            let count = matching.map(|it| (&it.project_id, &it.environment_id)).dedup().count();
            let address = links::filtered(
                request.uri.path(),
                &request.uri,
                Some(&wanted.map_or("all".into(), |it| it.to_string())),
            );
            html! { a href=(address) aria-current=[(wanted == status).then_some("true")] { b { (count) } " " (wanted.map_or("In all", title)) } }
        };
        let (other, label) = if usual.is_some() {
            ("/adoption/matrix", "Show as a matrix")
        } else {
            ("/adoption", "Show as a list")
        };
        let controls = html! {
            div.heading {
                div { h1 { "Adoption" } p.help { "What each environment was last seen running. The totals count environments." } }
                a.button href=(links::filtered(other, &request.uri, Some(&text("status")).filter(|it| !it.is_empty()).map(String::as_str))) { (label) }
            }
            nav.totals aria-label="Totals" { @for wanted in AdoptionStatus::VARIANTS { (total(Some(*wanted))) " " } (total(None)) }
            form.filters role="search" {
                input type="hidden" name="status" value=(text("status"));
                input type="search" name="module" value=(request.query_text("module")) aria-label="Search modules" placeholder="Module";
                (parts::select("project", "Any project", projects, request))
                (parts::select("type", "Any type", types, request))
                input type="search" name="q" value=(name) aria-label="Search environments" placeholder="Environment";
                button { "Filter" }
            }
            @if let Err(problem) = &modules { p.notice.failed role="alert" { (problem) } }
        };
        Ok(Self { rows, declared, status, controls, has_environments })
    }

    pub fn matches(&self, row: &VersionInUse) -> bool {
        self.status.is_none_or(|wanted| row.is(wanted))
    }

    pub fn nothing_found(&self) -> Markup {
        match self.status {
            _ if !self.has_environments => html! {
                p.quiet { "No environment is known to run anything yet. " code { "octl estate apply" } " reports what a root module runs." }
            },
            Some(AdoptionStatus::Attention) if !self.rows.is_empty() => {
                parts::empty("Nothing here needs attention.")
            }
            _ => parts::empty("No environment matches."),
        }
    }
}

/// The module with that id, or else those with it in their id or display name.
async fn matching_modules(
    request: &ConsoleRequest,
    search: &str,
    rows: &[VersionInUse],
) -> Result<HashSet<Slug>, String> {
    if search.is_empty() {
        return Ok(HashSet::new());
    }
    // Adoption does not need the permission to list modules.
    let entries = request.orchestrator.catalogue(CatalogueFilter::ALL).await.unwrap_or_default();
    let listed = entries.iter().map(|it| (&it.slug, it.metadata.display_name.to_lowercase()));
    let names = listed
        .chain(rows.iter().filter_map(|it| Some((it.module_id.as_ref()?, String::new()))).unique())
        .collect_vec();
    let found = names
        .iter()
        .filter(|(id, name)| id.contains(search) || name.contains(search))
        .max_set_by_key(|(id, _)| ***id == *search);
    if found.is_empty() {
        let advice = nearest(search, names.iter().map(|(id, _)| &***id))
            .map(|it| format!(" Did you mean {it}?"));
        return Err(format!(
            "No module has {search:?} in its id or name.{}",
            advice.unwrap_or_default()
        ));
    }
    Ok(found.into_iter().map(|(id, _)| (*id).clone()).collect())
}
