//! From a root's path to the names of its project, environment and type.

use crate::format::input::{FromInput, Input};

/// Such as `{type}/{region}/{project}`. A part is a placeholder, `*`, or a directory's name.
#[derive(Clone, Debug)]
pub struct Layout(String);

#[derive(Debug, PartialEq)]
pub struct PathNames {
    pub project: String,
    pub environment: String,
    pub environment_type: String,
}

fn placeholder(part: &str) -> Option<&str> {
    part.strip_prefix('{')?.strip_suffix('}')
}

impl FromInput for Layout {
    fn from_input(input: &Input<'_>) -> Option<Self> {
        let text = input.text()?.trim_matches('/');
        let is_sound = |part: &str| {
            !placeholder(part).unwrap_or(part).contains(['{', '}']) && !part.is_empty()
        };
        if !text.split('/').all(is_sound) || !text.split('/').any(|part| part == "{project}") {
            return input.refuse(
                "must have {project}, and each placeholder as a whole directory, as in \
                 {type}/{region}/{project}",
            );
        }
        Some(Self(text.into()))
    }
}

impl PathNames {
    pub fn in_project(project: &str, path: &str) -> Self {
        Self::usual(&format!("{project}/{}", if path.is_empty() { "default" } else { path }))
    }

    /// Without a layout: `app-b/devtest/appbdev` is `app-b`, `devtest/appbdev` and `devtest`.
    pub fn usual(path: &str) -> Self {
        let (project, rest) = path.split_once('/').unwrap_or((path, "default"));
        let environment_type = rest.split('/').next().unwrap_or(rest).into();
        Self { project: project.into(), environment: rest.into(), environment_type }
    }
}

impl Layout {
    /// Every placeholder but `{project}` goes into the environment's name, and so do directories
    /// below the layout. `{type}` does not where there is an `{environment}`.
    pub fn names(&self, path: &str) -> Result<PathNames, String> {
        let mismatch = || format!("its path does not fit the layout {}", self.0);
        let (mut directories, mut project, mut environment, mut kind) =
            (path.split('/'), vec![], vec![], None);
        for part in self.0.split('/') {
            let directory = directories.next().ok_or_else(mismatch)?;
            match placeholder(part) {
                Some("project") => project.push(directory),
                Some("type") => {
                    kind = Some(directory);
                    environment.extend((!self.0.contains("{environment}")).then_some(directory));
                }
                Some(_) => environment.push(directory),
                None if part == "*" || part == directory => {}
                None => return Err(mismatch()),
            }
        }
        environment.extend(directories);
        environment.extend(environment.is_empty().then_some("default"));
        let environment_type = kind.unwrap_or(environment[0]).into();
        Ok(PathNames {
            project: project.join("/"),
            environment: environment.join("/"),
            environment_type,
        })
    }
}

#[test]
fn a_layout_names_each_part() {
    for (layout, path, expected) in [
        ("{type}/{region}/{project}", "prod/eu/shop", "shop prod/eu prod"),
        ("{type}/{region}/{project}", "prod/eu/shop/db", "shop prod/eu/db prod"),
        ("live/*/{type}/{environment}/{project}", "live/x/prod/blue/shop", "shop blue prod"),
        ("{project}", "shop", "shop default default"),
        ("{type}/{project}", "prod", "its path does not fit the layout {type}/{project}"),
    ] {
        let names = Layout(layout.into()).names(path);
        let shown = names.map_or_else(
            |it| it,
            |it| format!("{} {} {}", it.project, it.environment, it.environment_type),
        );
        assert_eq!(shown, expected);
    }
}
