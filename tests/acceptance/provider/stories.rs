//! Seeded stories of `module_version` in the real CLIs' own order. The crate's own tests play many more, in every order.

use super::*;
use crate::support::Workspace;
use crate::support::scenario::{Declaration, PlanVerdict, Statuses, Team, play};

under_both_clis!(module_versions_one_at_a_time, module_versions_ten_at_a_time);

struct Story {
    w: Workspace,
    parallelism: usize,
}

impl Team for Story {
    fn apply(&mut self, declaration: &Declaration) -> PlanVerdict {
        let (w, flag) = (&self.w, format!("-parallelism={}", self.parallelism));
        let plan = w
            .config(&[&module("net"), &as_module_versions(declaration)])
            .tf(&format!("plan {flag} -out=saved"));
        if plan.code != Some(0) {
            plan.says("Refused by the release rules");
            return PlanVerdict::Refused;
        } else if plan.text().contains("Order matters")
            || plan.text().contains("The apply may fail")
        {
            return PlanVerdict::WarnedOfOrder;
        }
        w.tf(&format!("apply {flag} saved")).succeeded();
        w.plan_is_empty();
        PlanVerdict::Applied
    }

    fn by_hand(&mut self, number: &str, action: &str) {
        by_hand(&self.w, number, action);
    }

    fn lose_state(&mut self) {
        self.w.remove("terraform.tfstate");
    }

    fn statuses(&self) -> Statuses {
        let pair =
            |line: &str| line.split_once('@')?.0.split_once(' ').map(|(a, b)| (a.into(), b.into()));
        self.w.ledger("net").split(", ").filter_map(pair).collect()
    }
}

fn tell(w: Workspace, parallelism: usize, seeds: [u64; 2]) {
    let other = Workspace::new(w.cli);
    for (w, seed) in [w, other].into_iter().zip(seeds) {
        w.config(&[&module("net")]).apply();
        let story = play(seed, 6, &mut Story { w, parallelism });
        assert!(story.iter().filter(|it| it.1 == PlanVerdict::Applied).count() >= 3, "{story:?}");
    }
}

fn as_module_versions(declaration: &Declaration) -> String {
    let statuses = declaration.statuses();
    let pairs: Vec<_> = statuses.iter().map(|(number, status)| (&**number, &**status)).collect();
    each_version(
        &pairs,
        if declaration.supersedes { "supersede_reason = \"Superseded\"" } else { "" },
    )
}

fn module_versions_one_at_a_time(w: Workspace) {
    tell(w, 1, [101, 102]);
}

fn module_versions_ten_at_a_time(w: Workspace) {
    tell(w, 10, [103, 104]);
}
