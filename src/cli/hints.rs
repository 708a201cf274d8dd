//! The command that is most likely to help after an error.

use clap::ArgMatches;
use itertools::Itertools;
use serde_json::Value;

use crate::error::{Code, Error};

pub fn next_command(error: &Error, matches: &ArgMatches) -> Option<String> {
    let (mut words, mut arguments) = (vec!["octl"], matches);
    while let Some((word, inner)) = arguments.subcommand() {
        words.push(word);
        arguments = inner;
    }
    let argument =
        |name| Some(arguments.try_get_raw(name).ok()??.next()?.to_string_lossy().into_owned());
    let detail = |key| error.details.get(key)?.as_str();
    let current = |key| {
        Some(error.details.get("current")?.get(key)?.to_string().trim_matches('"').to_owned())
    };
    let module = current("module_slug").or_else(|| argument("module"));
    let version = current("opaque_version_id").or_else(|| argument("version"));
    let decide = |action: &str, revision: Option<String>| {
        format!(
            "--action={action} --expected-version={} --reason=WHY",
            revision.as_deref().unwrap_or("REVISION")
        )
    };
    let is_limited_to_modules =
        error.details.get("held_modules").is_some_and(|it| it[0].is_string());

    let command = match (error.code, detail("kind")) {
        (Code::NotFound, Some("module")) => "get module-catalogue --include-archived".into(),
        (Code::NotFound, Some("version"))
        | (Code::AlreadyExists | Code::BelowFloor | Code::PromotionBelowFloor, _)
        | (Code::NotRestorable | Code::NotProposed | Code::Defective, _) => {
            format!("get module-versions {} --include-deprecated --include-defective", module?)
        }
        (Code::NotFound, Some("support")) => format!("get module-support-lines {}", module?),
        (Code::UnknownReference, _) if words.contains(&"support") => {
            format!("get module-versions {} --include-deprecated", module?)
        }
        (Code::NotFound, Some("resource type")) | (Code::UnknownReference, _) => {
            "get resource-types".into()
        }
        (Code::NotFound, Some("module provider")) => "get providers".into(),
        (Code::NotFound, Some(kind @ ("token" | "webhook" | "project" | "environment type"))) => {
            format!("get {}s", kind.replace(' ', "-"))
        }
        (Code::StaleRevision | Code::Conflict, _) => match (module, version) {
            (Some(module), Some(version)) => {
                format!("get module-version-history {module} {version}")
            }
            (Some(module), None) => format!("get module-catalogue-entry {module}"),
            _ => format!(
                "get resource-type {} -o yaml",
                current("id").filter(|_| words.contains(&"resource-type"))?
            ),
        },
        (Code::WrongAction, _) => format!(
            "update module-version {} {} {}",
            module?,
            version?,
            decide(detail("action")?, argument("expected_version").or(current("resource_version")))
        ),
        (Code::ProposedExists, _) => format!(
            "update module-version {} {} {}",
            module?,
            version?,
            decide("deprecate", current("resource_version"))
        ),
        (Code::Prerelease, _) => {
            format!("create stable-module-version {} {} --set-yaml=@FILE", module?, version?)
        }
        (Code::Archived, _) => {
            format!("update module-catalogue-status {} {}", module?, decide("unarchive", None))
        }
        (Code::ModuleHistoryRetained, _) => {
            format!("update module-catalogue-status {} {}", module?, decide("archive", None))
        }
        (
            Code::ModuleOutputDeclarationRequired
            | Code::ModuleOutputContractMismatch
            | Code::ModuleResourceTypeNonconformant,
            _,
        ) => {
            format!("get resource-type {} -o yaml", detail("resource_type")?)
        }
        (Code::NotFound, Some("environment")) => {
            format!("get environments {}", argument("project")?)
        }
        (Code::NotFound, Some("pin")) => "get module-version-pins --include-removed".into(),
        (Code::StalePreview | Code::Ineligible, _) => {
            "get module-version-pin-bulk-preview --set-yaml=@FILE".into()
        }
        _ if error.details.contains_key("signed_in") => return None,
        (Code::Unauthenticated, _) => "config set-token TOKEN".into(),
        // Only a token that may change other modules would do, and that is not ours to suggest.
        (Code::Forbidden, _) if is_limited_to_modules => return None,
        (Code::Forbidden, _) => {
            // A token with only the missing one would fail at an earlier step.
            let lists = ["held_permissions", "needed_permissions"]
                .map(|key| error.details.get(key)?.as_array());
            let all = lists
                .into_iter()
                .flatten()
                .flatten()
                .filter_map(Value::as_str)
                .chain([detail("permission")?]);
            let scope = detail("held_scope").into_iter().flat_map(|it| it.split('/'));
            let limits = ["project", "environment"].into_iter().zip(scope);
            let quoted = |it| shlex::try_quote(it).unwrap_or_default();
            format!(
                "create token NAME{} --permission {}",
                limits.map(|(flag, name)| format!(" --{flag} {}", quoted(name))).join(""),
                all.unique().map(quoted).join(",")
            )
        }
        (Code::InvalidInput, _) if error.hint.is_none() && !words.contains(&"estate") => {
            format!("{} --help", words[1..].join(" "))
        }
        _ => return None,
    };
    Some(format!("octl {command}"))
}
