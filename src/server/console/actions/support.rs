//! Start, change and end the support of a line.

use async_trait::async_trait;
use jiff::Timestamp;
use maud::html;

use super::{Confirmation, FormAction, reason_field};
use crate::domain::IdempotencyKey;
use crate::domain::access::Permission;
use crate::domain::catalogue::Entry;
use crate::domain::versions::{ReleaseLine, SupportChange, SupportLine, parse_day};
use crate::error::{Code, Error, Result};
use crate::server::console::layout::breadcrumbs_of_module;
use crate::server::console::request::ConsoleRequest;
use crate::server::console::success::SuccessMessage;
use crate::server::console::{links, parts};

pub struct Support {
    entry: Entry,
    lines: Vec<SupportLine>,
    /// The line that the address names. Without one, the form starts a line's support.
    line: Option<ReleaseLine>,
    ends: bool,
}

pub fn support_address(line: &SupportLine, ends: bool) -> String {
    let path = format!("{}/support", links::module(&line.module_id));
    links::with(&path, [("line", &line.line.to_string()), ("end", &ends.to_string())])
}

impl Support {
    fn supported(&self, line: Option<ReleaseLine>) -> Option<&SupportLine> {
        self.lines.iter().find(|supported| Some(supported.line) == line)
    }

    fn change(&self, request: &ConsoleRequest) -> Result<SupportChange> {
        let until = Some(request.typed("until", "").trim()).filter(|day| !day.is_empty());
        Ok(SupportChange {
            line: self.line.map_or_else(|| request.field("line"), Ok)?,
            until: until
                .map(parse_day)
                .transpose()
                .map_err(|why| Error::invalid(why).at("Last day"))?,
            end: self.ends,
            reason: request.field("reason")?,
        })
    }
}

#[async_trait]
impl FormAction for Support {
    async fn load(request: &ConsoleRequest) -> Result<Self> {
        let (orchestrator, module) = (&request.orchestrator, request.path("module")?);
        let line = request.query("line")?;
        Ok(Self {
            entry: orchestrator.entry(&module).await?,
            lines: orchestrator.support_lines(&module).await?,
            ends: request.flag("end")? && line.is_some(),
            line,
        })
    }

    fn check(&self, request: &ConsoleRequest) -> Result<()> {
        request.require(&[Permission::Deprecate])?;
        if let (Some(line), None) = (self.line, self.supported(self.line)) {
            let message = format!("line {line} of {} is not supported", self.entry.slug);
            return Err(Error::new(Code::Conflict, message));
        }
        if self.ends { Ok(()) } else { self.entry.check_active() }
    }

    async fn confirmation(&self, request: &ConsoleRequest) -> Result<Confirmation> {
        let slug = &self.entry.slug;
        let (title, button) = match self.line {
            None => (format!("Support a line of {slug}"), "Support"),
            Some(line) if self.ends => {
                (format!("End the support of {slug} line {line}"), "End support")
            }
            Some(line) => (format!("Change the support of {slug} line {line}"), "Change support"),
        };
        let until = self.supported(self.line).and_then(|it| it.until).map(|day| day.to_string());
        let adoption = request.engine.adoption(self.entry.uuid);
        Ok(Confirmation {
            title,
            breadcrumbs: breadcrumbs_of_module(slug),
            state: html! {
                @if self.lines.is_empty() { (parts::empty("No line is supported.")) }
                @for supported in &self.lines { p { (supported.describe(Timestamp::now())) } }
            },
            revision: self.entry.resource_version,
            impact: html! {
                @if self.ends {
                    p { "Environments on this line must then move to the Default, or be pinned." }
                } @else {
                    p { "Any environment may ask for the highest released version of this line, until the end of its last day in UTC." }
                }
                h3 { "Who runs what" }
                (adoption.map_or_else(parts::withheld, |it| parts::chart(slug, &it)))
            },
            fields: html! {
                @if self.line.is_none() {
                    label for="line" { "Line" }
                    input #line name="line" value=(request.typed("line", "")) required spellcheck="false";
                    p.help { "A major number such as 1, or a major and a minor one such as 1.4." }
                }
                @if !self.ends {
                    label for="until" { "Last day" }
                    input #until name="until" value=(request.typed("until", &until.unwrap_or_default()))
                        placeholder="YYYY-MM-DD" spellcheck="false";
                    p.help { "Leave it empty for support without an end." }
                }
                (reason_field(request))
            },
            button: button.into(),
            is_final: false,
        })
    }

    fn is_in_effect(&self, request: &ConsoleRequest) -> bool {
        self.change(request).is_ok_and(|change| match self.supported(Some(change.line)) {
            Some(supported) => !change.end && supported.until == change.until,
            None => change.end,
        })
    }

    async fn run(
        &self,
        request: &ConsoleRequest,
        key: &IdempotencyKey,
    ) -> Result<Option<(String, SuccessMessage)>> {
        let slug = &self.entry.slug;
        request.orchestrator.change_support(&slug.into(), &self.change(request)?, key).await?;
        let done = if self.ends { SuccessMessage::SupportEnded } else { SuccessMessage::Supported };
        Ok(Some((links::module(slug), done)))
    }
}
