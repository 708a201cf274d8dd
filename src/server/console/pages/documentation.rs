//! What a version's files say about it. Each part scrolls by itself, so the page stays short.

use maud::{Markup, html};

use super::definition;
use crate::domain::packages::{PackageTexts, is_readme, join_path, split_path};
use crate::domain::versions::{Detail, Status};
use crate::error::{Error, Result};
use crate::module_call::CallExample;
use crate::server::console::links;
use crate::server::console::parts::{self, code, quiet};
use crate::server::console::request::ConsoleRequest;
use crate::source::{Declaration, Interface, OutputValue, Variable};

pub struct Documentation<'a> {
    detail: &'a Detail,
    texts: Option<PackageTexts>,
    /// `None` for a version without files, and an error for one whose files do not parse.
    interface: Option<Result<Interface>>,
    submodule: Option<&'a str>,
}

impl<'a> Documentation<'a> {
    pub async fn of(request: &'a ConsoleRequest, detail: &'a Detail) -> Result<Self> {
        let texts = request.orchestrator.code_of(detail).await?;
        let submodule = Some(request.query_text("submodule")).filter(|it| !it.is_empty());
        let interface = texts.as_ref().map(Interface::of_package);
        let documentation = Self { detail, texts, interface, submodule };
        if let Some(name) = submodule.filter(|_| documentation.interface().is_none()) {
            return Err(Error::not_found("submodule", name));
        }
        Ok(documentation)
    }

    fn interface(&self) -> Option<&Interface> {
        let whole = self.interface.as_ref()?.as_ref().ok()?;
        self.submodule.map_or(Some(whole), |name| whole.submodules.get(name)?.as_ref())
    }

    fn readme(&self) -> Option<&str> {
        let texts = self.texts.as_ref()?;
        let directory = join_path(&texts.directory, self.submodule.unwrap_or_default());
        let is_it = |path: &str| split_path(path).0 == directory && is_readme(split_path(path).1);
        texts
            .files
            .iter()
            .find(|(path, _)| is_it(path))
            .map(|(_, text)| crate::files::without_mark(text))
    }

    pub fn how_to_call(&self, request: &ConsoleRequest, is_released: bool) -> Markup {
        if self.detail.version.lifecycle_status == Status::Defective {
            return parts::empty("It is Defective, so nobody should call it.");
        }
        let example = CallExample {
            detail: self.detail,
            interface: self.interface(),
            submodule: self.submodule,
            registry: request.registry_host.as_deref().map_err(|why| *why),
            is_released,
        };
        html! {
            @match (example.configuration(), example.registry()) {
                (Err(why), _) => p.quiet {
                    "Its code is inline, so only the registry could deliver it. But " (parts::sentence(why)) "."
                },
                (Ok(text), registry) => {
                    (parts::listing(&text))
                    @if let Err(why) = registry {
                        p.help { "This does not use the registry: " (parts::sentence(why)) "." }
                    }
                }
            }
        }
    }

    pub fn show(&self) -> Markup {
        let version = &self.detail.version;
        html! {
            @if let Some(name) = self.submodule {
                p.notice { "This is the submodule " (code(name)) " of " a href=(links::version(version)) { (version) } "." }
            }
            @if let Some(text) = self.readme() { (part("README", true, parts::readme(text))) }
            @match (self.interface(), &self.interface) {
                (Some(interface), _) => (self.tables(interface)),
                (None, unread) => {
                    p.help {
                        @match unread {
                            Some(Err(error)) => { "Its files cannot be read: " (error.message) ". " },
                            _ => { "The store does not hold its files. " },
                        }
                        "This is what its definition declares."
                    }
                    (definition::interface(&self.detail.definition.content))
                }
            }
        }
    }

    fn tables(&self, interface: &Interface) -> Markup {
        let (requirements, is_open) = (&interface.requirements, self.readme().is_none());
        let mut inputs = Vec::from_iter(&interface.variables);
        inputs.sort_by_key(|(_, variable)| variable.slot.default.is_some());
        let inputs = inputs.into_iter().map(|(name, variable)| self.input(name, variable));

        let providers = requirements.sources.iter().map(|(name, (source, _))| {
            let constraint = requirements.constraints.get(name).map_or("any", |(it, _)| it);
            [code(name), code(source), code(constraint)]
        });
        let cli = requirements
            .required_version
            .iter()
            .map(|(it, _)| [html! { "The CLI" }, html! {}, code(it)]);

        let submodules = interface.submodules.iter().map(|(name, read)| match read {
            Some(inner) => {
                let address =
                    links::with(&links::version(&self.detail.version), [("submodule", name)]);
                [
                    html! { a href=(address) { (code(name)) } },
                    html! { (inner.variables.len()) },
                    html! { (inner.outputs.len()) },
                ]
            }
            None => [code(name), quiet("It does not parse"), html! {}],
        });
        html! {
            (table("Inputs", is_open, ["Name", "Type", "Default", "Description"], inputs))
            (table("Outputs", is_open, ["Name", "Description"], interface.outputs.iter().map(output)))
            (table("Requirements", is_open, ["Name", "Source", "Version"], providers.chain(cli)))
            (table("Submodules", true, ["Directory", "Inputs", "Outputs"], submodules))
        }
    }

    fn input(&self, name: &str, variable: &Variable) -> [Markup; 4] {
        let is_fixed = self.submodule.is_none()
            && self.detail.definition.content.module_inputs.contains_key(name);
        let default = match variable.shown_default() {
            _ if is_fixed => quiet("fixed"),
            Some(default) => html! { code.prose { (default) } },
            None => html! { b { "required" } },
        };
        [
            code(name),
            html! { code.prose { (variable.shown_type()) } },
            default,
            description(&variable.common),
        ]
    }
}

fn output((name, output): (&String, &OutputValue)) -> [Markup; 2] {
    let description = html! {
        @if let Some(kind) = &output.written_type { code.prose { (kind) } " " }
        (description(&output.common))
    };
    [code(name), description]
}

fn description(declaration: &Declaration) -> Markup {
    html! {
        span.prose { (declaration.description) }
        @if declaration.is_sensitive { " " (quiet("Sensitive.")) }
        @if declaration.is_ephemeral { " " (quiet("Ephemeral.")) }
        @if let Some(why) = &declaration.deprecation { " " b { "Deprecated: " } (why) }
    }
}

fn table<const N: usize>(
    title: &str,
    is_open: bool,
    columns: [&str; N],
    rows: impl Iterator<Item = [Markup; N]>,
) -> Markup {
    let rows = Vec::from_iter(rows);
    if rows.is_empty() {
        return html! {};
    }
    part(&format!("{title} ({})", rows.len()), is_open, parts::table(columns, rows))
}

fn part(title: &str, is_open: bool, content: Markup) -> Markup {
    html! {
        details open[is_open] {
            summary { (title) }
            div.scroll role="region" aria-label=(title) tabindex="0" { (content) }
        }
    }
}
