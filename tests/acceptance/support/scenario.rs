//! Seeded stories of a team that edits the configuration of one module, while others act by hand.
//!
//! The crate's own tests play them in every order, and the acceptance tests under the real CLIs.

use std::collections::BTreeMap;

use fastrand::Rng;

/// In order of precedence.
const NUMBERS: [&str; 14] = [
    "1.0.0",
    "1.0.1",
    "1.1.0-rc.1",
    "1.1.0",
    "1.2.0",
    "1.2.1",
    "1.10.0",
    "2.0.0-rc.2",
    "2.0.0-rc.10",
    "2.0.0",
    "2.1.0",
    "2.2.0",
    "3.0.0",
    "3.1.0",
];

pub type Statuses = BTreeMap<String, String>;

#[derive(Clone, Debug, Default)]
pub struct Declaration {
    /// Lowest first, each with whether it is Defective.
    pub versions: Vec<(&'static str, bool)>,
    pub default: Option<&'static str>,
    /// Whether each `module_version` has a `supersede_reason`.
    pub supersedes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlanVerdict {
    Applied,
    WarnedOfOrder,
    Refused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum StoryEdit {
    Release,
    AddCandidate,
    Promote,
    RollBack,
    MarkDefective,
    ForgetOldest,
    LoseState,
}

/// A root module and the store behind it. The module is `net`.
pub trait Team {
    /// Applies a plan that passes without a warning about order, and checks that the next is empty.
    fn apply(&mut self, declaration: &Declaration) -> PlanVerdict;
    /// The lifecycle may refuse it.
    fn by_hand(&mut self, number: &str, action: &str);
    fn lose_state(&mut self);
    fn statuses(&self) -> Statuses;
}

fn rank(number: &str) -> usize {
    NUMBERS.iter().position(|it| *it == number).unwrap()
}

impl Declaration {
    /// The `lifecycle_status` that a `for_each` over the versions gives each.
    pub fn statuses(&self) -> Statuses {
        let highest = self.sound().next_back();
        let status = |&(number, is_defective): &(&str, bool)| match self.default {
            _ if is_defective => "defective",
            Some(default) if default == number => "default",
            Some(default) if rank(default) > rank(number) => "deprecated",
            _ if highest == Some(number) => "proposed",
            _ => "deprecated",
        };
        self.versions.iter().map(|it| (it.0.into(), status(it).into())).collect()
    }

    fn sound(&self) -> impl DoubleEndedIterator<Item = &'static str> {
        self.versions.iter().filter(|it| !it.1).map(|it| it.0)
    }

    fn add(&mut self, count: usize) {
        let next = self.versions.last().map_or(0, |last| rank(last.0) + 1);
        self.versions.extend(NUMBERS[next..].iter().take(count).map(|&number| (number, false)));
    }

    fn promote_highest(&mut self) {
        let highest = self.sound().rfind(|it| !it.contains("-rc"));
        self.default = highest.or(self.default);
    }

    fn mark_defective(&mut self, number: Option<&str>) {
        self.versions.iter_mut().for_each(|it| it.1 |= Some(it.0) == number);
    }

    fn edited(&self, edit: StoryEdit, rng: &mut Rng, former: Option<&'static str>) -> Self {
        let mut next = self.clone();
        match edit {
            StoryEdit::Release => {
                next.add(rng.usize(1..=3));
                next.promote_highest();
                next.add(usize::from(rng.u8(..3) == 0));
            }
            StoryEdit::AddCandidate => next.add(1),
            StoryEdit::Promote => next.promote_highest(),
            StoryEdit::RollBack => {
                next.default =
                    former.filter(|it| self.sound().any(|sound| sound == *it)).or(self.default);
                next.mark_defective(
                    self.default.filter(|_| next.default != self.default && rng.bool()),
                );
            }
            StoryEdit::MarkDefective => {
                next.mark_defective(rng.choice(&self.versions).map(|it| it.0))
            }
            StoryEdit::ForgetOldest
                if self.versions.len() > 2 && Some(self.versions[0].0) != self.default =>
            {
                next.versions.remove(0);
            }
            StoryEdit::ForgetOldest | StoryEdit::LoseState => {}
        }
        next
    }
}

/// Plays one story, and returns each edit with what became of it.
pub fn play(seed: u64, rounds: usize, team: &mut impl Team) -> Vec<(StoryEdit, PlanVerdict)> {
    use StoryEdit::*;

    let mut rng = Rng::with_seed(seed);
    let mut declared = Declaration { supersedes: seed.is_multiple_of(2), ..Declaration::default() };
    let (mut former_default, mut is_undisturbed, mut story) = (None, true, Vec::new());
    for round in 0..rounds {
        if round > 0 && rng.u8(..4) == 0 {
            let before = team.statuses();
            let recent = &declared.versions[declared.versions.len().saturating_sub(3)..];
            let action = rng
                .choice(["promote", "restore", "restore", "deprecate", "mark-defective"])
                .unwrap();
            for (number, _) in recent.iter().rev().filter(|it| before.contains_key(it.0)) {
                team.by_hand(number, action);
                if team.statuses() != before {
                    break;
                }
            }
            is_undisturbed &= team.statuses() == before;
        }
        let edits = [
            Release,
            Release,
            Release,
            AddCandidate,
            Promote,
            RollBack,
            RollBack,
            MarkDefective,
            ForgetOldest,
            LoseState,
        ];
        let edit = if round == 0 { Release } else { rng.choice(edits).unwrap() };
        let next = declared.edited(edit, &mut rng, former_default);
        if edit == LoseState {
            team.lose_state();
        }

        let before = team.statuses();
        let verdict = team.apply(&next);
        story.push((edit, verdict));
        let (after, was, now) = (team.statuses(), declared.statuses(), next.statuses());
        let context =
            format!("seed {seed}, {story:?}: {was:?} to {now:?} took {before:?} to {after:?}");
        if verdict != PlanVerdict::Applied {
            assert!(before == after, "{context}");
            if edit == LoseState {
                // What others did leaves something to change, which a create must not do.
                assert!(!is_undisturbed, "{context}");
                break;
            }
            continue;
        }
        let has_new = now.keys().any(|number| !before.contains_key(number));
        for (number, status) in before.iter().filter(|(number, status)| after[*number] != **status)
        {
            let made_way = status == "default" && next.default != declared.default
                || status == "proposed" && has_new;
            assert!(
                was.get(number) != now.get(number) || made_way,
                "{number} was moved unasked; {context}"
            );
        }
        // A version that was rolled back stays Deprecated, although it is now the highest.
        let holds = |(number, status): (&String, &String)| {
            let Some(actual) = after.get(number) else {
                // It lies between the Default and a higher candidate.
                return status == "deprecated"
                    && next.default.is_none_or(|it| rank(it) < rank(number));
            };
            actual == status
                || status == "proposed" && before.get(number).is_some_and(|it| it != "proposed")
        };
        assert!(!is_undisturbed || now.iter().all(holds), "{context}");
        if next.default != declared.default {
            former_default = declared.default;
        }
        declared = next;
    }
    story
}
