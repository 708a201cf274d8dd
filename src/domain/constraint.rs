//! Version constraints as Terraform reads them, which is not as Cargo does.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::str::FromStr;

use super::SemVer;
use crate::format::input::excerpt;

const OPERATORS: [&str; 7] = ["~>", ">=", "<=", "!=", ">", "<", "="];

/// Such as `~> 1.0, != 1.2.0`.
#[derive(Clone, Debug)]
pub struct Constraint(Vec<Condition>);

#[derive(Clone, Debug)]
struct Condition {
    operator: &'static str,
    bound: SemVer,
    /// How many of the three numbers were written.
    precision: usize,
}

impl Constraint {
    /// The version, if it names exactly one and names it in full.
    pub fn exact(self) -> Option<SemVer> {
        let [condition] = <[_; 1]>::try_from(self.0).ok()?;
        (condition.operator == "=" && condition.precision == 3).then_some(condition.bound)
    }

    /// `None` if it has no lower bound.
    pub fn lowest_major(&self) -> Option<u64> {
        let lower = self.0.iter().filter(|it| matches!(it.operator, "=" | "~>" | ">" | ">="));
        lower.map(|it| it.bound.parts().major).max()
    }

    /// Unlike the CLIs, it lets a range take in prereleases: whoever runs one is not to be missed.
    pub fn allows(&self, number: &SemVer) -> bool {
        self.0.iter().all(|Condition { operator, bound, precision }| {
            let (found, wanted) = (number.parts(), bound.parts());
            // Under `~>` only the last number that was written may grow.
            let is_in_line = (*precision < 2 || found.major == wanted.major)
                && (*precision < 3 || found.minor == wanted.minor);
            match (*operator, number.precedence(bound)) {
                ("~>", order) => order != Less && is_in_line,
                (">=", Greater | Equal) | ("<=", Less | Equal) | ("!=", Less | Greater) => true,
                (">", Greater) | ("<", Less) | ("=", Equal) => true,
                _ => false,
            }
        })
    }
}

impl FromStr for Constraint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let condition = |part: &str| {
            let operator = OPERATORS.into_iter().find(|it| part.starts_with(it)).unwrap_or("=");
            let bound = part.strip_prefix(operator).unwrap_or(part).trim_start_matches([' ', 'v']);
            let precision = bound.splitn(3, '.').count();
            Some(Condition {
                operator,
                bound: format!("{bound}{}", ".0".repeat(3 - precision)).parse().ok()?,
                precision,
            })
        };
        let conditions = text.split(',').map(|part| condition(part.trim())).collect::<Option<_>>();
        conditions.map(Self).ok_or_else(|| {
            format!(
                "{:?} is not a constraint: write it like \"~> 1.0\" or \">= 1.2, < 2\"",
                excerpt(text)
            )
        })
    }
}

#[test]
fn constraints_mean_what_they_do_to_terraform() {
    let numbers = ["0.9.0", "1.0.0", "1.2.0", "1.2.5", "1.3.0-rc.1", "2.0.0"];
    for (text, expected) in [
        ("~> 1.0", "1.0.0 1.2.0 1.2.5 1.3.0-rc.1"),
        ("~> 1", "1.0.0 1.2.0 1.2.5 1.3.0-rc.1 2.0.0"),
        ("~>1.2.0", "1.2.0 1.2.5"),
        (">= 1, < 1.2.5, != 1.0.0", "1.2.0"),
        ("v1.2", "1.2.0"),
    ] {
        let constraint: Constraint = text.parse().unwrap();
        let allowed: Vec<_> =
            numbers.into_iter().filter(|it| constraint.allows(&it.parse().unwrap())).collect();
        assert_eq!(allowed.join(" "), expected, "{text}");
    }
    assert!(["", "1.x", "^1.0", "~> 1,"].iter().all(|it| it.parse::<Constraint>().is_err()));
}
