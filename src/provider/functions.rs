//! Provider functions.

use async_trait::async_trait;
use serde::Serialize;
use tf_provider::schema::{Description, FunctionSchema, Parameter, Type};
use tf_provider::{AttributePath, Diagnostic, Diagnostics, Function};

use crate::domain::SemVer;

fn signature(
    summary: &str,
    description: &str,
    parameters: &[(&str, &str)],
    return_type: Type,
) -> FunctionSchema {
    let parameters = parameters.iter().map(|(name, description)| Parameter {
        name: (*name).to_owned(),
        param_type: Type::String,
        description: Description::markdown(description),
        ..Parameter::default()
    });
    FunctionSchema {
        parameters: parameters.collect(),
        return_type,
        summary: summary.to_owned(),
        description: Description::markdown(description),
        ..FunctionSchema::default()
    }
}

fn argument(diags: &mut Diagnostics, index: i64, text: &str) -> Option<SemVer> {
    let report = |problem: String| {
        let attribute = AttributePath::function_argument(index);
        diags.errors.push(Diagnostic {
            summary: "Invalid version".into(),
            detail: problem.into(),
            attribute,
        });
    };
    text.parse().map_err(report).ok()
}

pub struct SemverCompare;

#[async_trait]
impl Function for SemverCompare {
    type Input<'a> = (String, String);
    type Output<'a> = i8;

    fn schema(&self, _: &mut Diagnostics) -> Option<FunctionSchema> {
        Some(signature(
            "Compares two semantic versions",
            "Returns -1, 0 or 1 as `a` has lower, equal or higher SemVer 2.0 precedence than `b`. \
             Build metadata does not count.",
            &[
                ("a", "A version such as `1.2.3`, without a leading `v`."),
                ("b", "The version to compare it with."),
            ],
            Type::Number,
        ))
    }

    async fn call<'a>(&self, diags: &mut Diagnostics, (a, b): (String, String)) -> Option<i8> {
        Some(argument(diags, 0, &a)?.precedence(&argument(diags, 1, &b)?) as i8)
    }
}

pub struct SemverParse;

#[derive(Serialize)]
pub struct Parts {
    major: u64,
    minor: u64,
    patch: u64,
    prerelease: String,
    build: String,
}

#[async_trait]
impl Function for SemverParse {
    type Input<'a> = (String,);
    type Output<'a> = Parts;

    fn schema(&self, _: &mut Diagnostics) -> Option<FunctionSchema> {
        let numbers = ["major", "minor", "patch"].map(|name| (name.to_owned(), Type::Number));
        let labels = ["prerelease", "build"].map(|name| (name.to_owned(), Type::String));
        Some(signature(
            "Splits a semantic version into its parts",
            "Returns the numbers `major`, `minor` and `patch`, and the strings `prerelease` and \
             `build`, which are empty where the version has none. Fails on anything but strict \
             SemVer 2.0.",
            &[("version", "A version such as `1.3.0-rc.1+build.5`, without a leading `v`.")],
            Type::Object(numbers.into_iter().chain(labels).collect()),
        ))
    }

    async fn call<'a>(&self, diags: &mut Diagnostics, (version,): (String,)) -> Option<Parts> {
        let version = argument(diags, 0, &version)?;
        let semver::Version { major, minor, patch, pre, build } = version.parts().clone();
        Some(Parts { major, minor, patch, prerelease: pre.to_string(), build: build.to_string() })
    }
}
