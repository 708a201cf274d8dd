//! Resolution for an environment that does not exist yet, and so runs nothing and has no pins.

use super::Orchestrator;
use crate::domain::access::Permission;
use crate::domain::environments::{Resolution, ResolutionContext, ResolutionRequest};
use crate::error::{Error, Result};

impl dyn Orchestrator + '_ {
    /// `known` is what the caller is known to hold. No route shows the permissions of a token.
    pub async fn resolve_for_new_environment(
        &self,
        request: &ResolutionRequest,
        known: &[Permission],
    ) -> Result<Vec<Resolution>> {
        let mut answers = Vec::new();
        for wanted in &request.modules {
            let module = &wanted.module_id;
            let Some(entry) = Error::optional(self.entry(module).await)? else {
                answers.push(Resolution::of_unknown_module(module));
                continue;
            };
            let named = match &wanted.module_version_id {
                Some(version) => Error::optional(self.version(module, version).await)?,
                None => None,
            };
            let context = ResolutionContext {
                entry: &entry,
                has_versions: named.is_some() || self.has_versions(module).await?,
                default: self.current_versions(module).await?.default.map(Into::into),
                pinned: None,
                running: &[],
                support: &self.support_lines(module).await?,
                now: jiff::Timestamp::now(),
                confirmed: &[],
                may: &|needed| needed.is_among(known),
            };
            answers.push(context.answer(wanted, named.map(Into::into)));
        }
        Ok(answers)
    }
}
