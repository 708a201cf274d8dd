//! The support of one older line.

use async_trait::async_trait;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use tf_provider::schema::Schema;

use super::import_id;
use crate::domain::versions::{ReleaseLine, SupportChange, SupportLine, parse_day};
use crate::domain::{IdempotencyKey, ModuleRef, Reason, Slug};
use crate::error::{Error, Result};
use crate::orchestrator::operations::ChangeSupport;
use crate::plugin::Identity;
use crate::provider::attributes::{STRING, optional, required, schema};
use crate::provider::context::Context;
use crate::provider::failure::Outcome;
use crate::provider::managed::{ManagedResource, changed};
use crate::provider::report::Reporter;
use crate::provider::session::Subject;
use crate::provider::values::{Text, TextExt, need, same_name_or, text};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SupportLineResource {
    module_id: Text,
    line: Text,
    until: Text,
    reason: Text,
}

impl SupportLineResource {
    async fn stored(&self, cx: &Context<'_>) -> Outcome<Option<SupportLine>> {
        let (module, line) = (need("module_id", self.module_id.parsed())?, self.line.parsed());
        let lines = Error::optional(cx.orchestrator()?.support_lines(&module).await)?;
        Ok(lines.into_iter().flatten().find(|it| Some(it.line) == line))
    }

    /// What is in the store already, provided that it ends on the same day.
    async fn reusable(&self, cx: &Context<'_>) -> Outcome<Option<SupportLine>> {
        let Some(existing) = self.stored(cx).await? else { return Ok(None) };
        let what = format!("the support of line {} of {}", existing.line, existing.module_id);
        let configured = SupportLine { until: self.until.parsed(), ..existing.clone() };
        super::check_reusable(what, &existing, &configured).map(|()| Some(existing))
    }

    async fn send(&self, cx: &Context<'_>, change: SupportChange) -> Outcome<Result<SupportLine>> {
        let module = need("module_id", self.module_id.parsed())?;
        Ok(cx.orchestrator()?.change_support(&module, &change, &IdempotencyKey::random()).await)
    }

    fn change(&self) -> Outcome<SupportChange> {
        Ok(SupportChange {
            line: need("line", self.line.parsed())?,
            until: self.until.parsed(),
            end: false,
            reason: need("reason", self.reason.parsed())?,
        })
    }
}

#[async_trait]
impl ManagedResource for SupportLineResource {
    const NAME: &'static str = "module_support_line";
    const IDENTITY: Option<Identity> = Identity::of(&["module_id", "line"]);

    fn schema() -> Schema {
        schema(
            "Keeps an older line of a module in use: any environment may ask for its highest sound \
             version by name. Destroying it ends the support. Only a change of its configuration \
             acts, so it never undoes what somebody did with `octl support`.",
            [
                required("module_id", STRING, "The module's id."),
                required(
                    "line",
                    STRING,
                    "A major number such as `\"1\"`, or a major and a minor one such as `\"1.4\"`.",
                ),
                optional("until", STRING, "The last day of support, in UTC, as `2027-03-31`."),
                required("reason", STRING, "Why; the history keeps it."),
            ],
        )
    }

    fn subject(&self) -> Subject {
        Subject::SupportLine([&self.module_id, &self.line].map(|it| it.clone().unwrap_or_default()))
    }

    fn validate(&self, report: &mut Reporter<'_>) {
        report.parse::<Slug>("module_id", &self.module_id);
        report.parse::<ReleaseLine>("line", &self.line);
        report.check("until", &self.until, |day| parse_day(day));
        report.parse::<Reason>("reason", &self.reason);
    }

    fn replaced_by(&self, prior: &Self) -> Vec<&'static str> {
        changed!(self, prior; module_id, line)
    }

    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>> {
        let module = need("module_id", self.module_id.parsed::<ModuleRef>())?;
        let name = format!("line {} of {module}", self.line.known().unwrap_or_default());
        let now = match self.stored(cx).await? {
            // An import has no reason yet.
            Some(it) if self.reason.is_null() => {
                let until = it.until.map(|day| day.to_string()).into();
                return Ok(Some(Self {
                    until,
                    reason: same_name_or(self.reason, &it.reason),
                    ..self
                }));
            }
            None if self.reason.is_null() => return Ok(None),
            Some(it) if it.until == self.until.parsed() => return Ok(Some(self)),
            Some(it) => format!(
                "{} {} did that, because {:?}.",
                it.describe(Timestamp::now()),
                it.actor_name,
                it.reason
            ),
            None => "It has been ended.".into(),
        };
        let detail = format!(
            "{now} This is left as it is. To apply the configuration again, change its reason."
        );
        cx.report.warn(format!("The support of {name} was changed by hand"), detail);
        Ok(Some(self))
    }

    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self> {
        if let Some(connection) = cx.connection() {
            connection.orchestrator.check_offers::<ChangeSupport>().await?;
        }
        let is_known = ![&self.module_id, &self.line, &self.until].iter().any(|it| it.is_unknown());
        if is_known
            && cx.may_reuse()
            && let Some(it) = self.reusable(cx).await?
        {
            cx.warn_reusing(format_args!("The support of line {} of {}", it.line, it.module_id));
        }
        Ok(self)
    }

    async fn plan_update(self, _: &mut Context<'_>, _: Self) -> Outcome<Self> {
        Ok(self)
    }

    async fn create(self, cx: &mut Context<'_>, _: Self) -> Outcome<Self> {
        if self.reusable(cx).await?.is_some() {
            return Ok(cx.reuse(self));
        }
        self.send(cx, self.change()?).await??;
        Ok(self)
    }

    async fn update(self, cx: &mut Context<'_>, _: Self, _: Self) -> Outcome<Self> {
        self.send(cx, self.change()?).await??;
        Ok(self)
    }

    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()> {
        let reason = need("reason", "Removed from the configuration".parse().ok())?;
        let ending = SupportChange { until: None, end: true, reason, ..self.change()? };
        Ok(Error::optional(self.send(cx, ending).await?).map(drop)?)
    }

    async fn import(_: &mut Context<'_>, id: &str) -> Outcome<Self> {
        let (module, line) = id.split_once('/').unwrap_or((id, ""));
        let parsed = module.parse::<Slug>().and(line.parse::<ReleaseLine>());
        import_id("<module>/<line>", parsed)?;
        Ok(Self { module_id: text(module), line: text(line), ..Self::default() })
    }
}
