//! Backfilling a module's history, against merely unpacking each of its tags.

use crate::measure::{Scoreboard, medians, seconds};
use crate::support::sandbox::Sandbox;

const TAGS: usize = 250;

pub fn run(board: &mut Scoreboard) {
    let repo = Sandbox::new().enter("modules");
    for file in 0..20 {
        let variable = |n| {
            format!(
                "variable \"v{file}_{n}\" {{\n  type        = string\n  default     = \"\"\n  description = \"One of the settings\"\n}}\n"
            )
        };
        repo.write(
            &format!("modules/net/file{file}.tf"),
            &(0..50).map(variable).collect::<String>(),
        );
    }
    repo.sh(&format!(
        "git init -q; git config user.name bench; git config user.email bench@example.com; git add .
         for n in $(seq {TAGS}); do
           echo \"output \\\"o$n\\\" {{ value = $n }}\" >>modules/net/file$((n % 20)).tf
           git commit -qam \"Add output $n\"; git tag net/v1.$n.0
         done; git gc -q"
    ))
    .succeeded();
    let contenders = [
        format!(
            "rm -f ../store.db*; octl release --all --create --url https://example.com/m.git | grep '^{TAGS} released'"
        ),
        "for tag in $(git tag); do git archive $tag modules/net >/dev/null; done".into(),
    ];
    let [ours, archive] = medians(7, &contenders, |script| seconds(|| repo.sh(script).succeeded()));
    board.at_most(
        &format!("backfill of {TAGS} tags: ours {ours:.2} s, git archive {archive:.2} s"),
        ours / archive,
        2.5,
    );
}
