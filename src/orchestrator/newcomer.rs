//! Resolution for an environment that does not exist yet, and so runs nothing and has no pins.

use super::Orchestrator;
use crate::domain::resolution::{Resolution, ResolutionRequest, Situation};
use crate::domain::{Error, Result};

impl dyn Orchestrator + '_ {
    /// No route shows a caller's permissions, so unless it is `unrestricted` it is taken to have
    /// no special ones.
    pub async fn resolve_for_newcomer(
        &self,
        request: &ResolutionRequest,
        unrestricted: bool,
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
            let situation = Situation {
                entry: &entry,
                has_versions: named.is_some() || self.has_versions(module).await?,
                default: self.live(module).await?.default.map(Into::into),
                pinned: None,
                running: &[],
                confirmed: &[],
                may: &|_| unrestricted,
            };
            answers.push(situation.answer(wanted, named.map(Into::into)));
        }
        Ok(answers)
    }
}
