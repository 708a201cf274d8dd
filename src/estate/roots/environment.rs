//! Which environment a root is, and whether another root claims the same one.

use std::path::Path;

use super::discovery::is_configuration_dir;
use super::env_file;
use super::terraform::DEFAULT_WORKSPACE;
use crate::domain::environments::EnvironmentRef;
use crate::domain::naming;
use crate::error::{Error, Result};
use crate::estate::manifest::layout::PathNames;
use crate::estate::{Estate, Root, relative};
use crate::format::dotenv::DotEnv;

pub struct RootEnvironment {
    pub name: EnvironmentRef,
    pub environment_type: String,
    /// The environment of the default workspace, where this is another's.
    pub of_default_workspace: Option<EnvironmentRef>,
}

impl Estate {
    fn environment_of(
        &self,
        home: &Path,
        env: &DotEnv,
        workspace: &str,
    ) -> Result<RootEnvironment> {
        env.check_readable()?;
        let top = self.search_dirs()?.into_iter().filter(|top| home.starts_with(top)).max();
        let path = relative(top.as_ref().unwrap_or(&self.dir), home);
        let names = match &self.settings.layout {
            Some(layout) => layout.names(&path),
            None => Ok(PathNames::usual(&path)),
        };
        let from_process = |key| std::env::var(key).ok().filter(|it| !it.is_empty());
        let name = |key, derived: fn(&PathNames) -> &str| {
            let given = from_process(key).or(env.get(key).map(String::from));
            let invalid = |_| format!("it has no valid {key}");
            let name = match given {
                Some(given) => given.parse().map_err(invalid),
                None => names
                    .as_ref()
                    .map_err(Clone::clone)
                    .and_then(|it| naming::slug(derived(it)).map_err(invalid)),
            };
            name.map_err(|problem| {
                Error::invalid(problem).hint(format!(
                    "Set {key} in its .env to an id of lowercase letters, digits and hyphens."
                ))
            })
        };
        let shared = EnvironmentRef {
            project: name(env_file::PROJECT, |it| &it.project)?,
            id: name(env_file::ENVIRONMENT, |it| &it.environment)?,
        };
        let environment_type = names.map_or(shared.id.to_string(), |it| it.environment_type);
        if workspace == DEFAULT_WORKSPACE || from_process(env_file::ENVIRONMENT).is_some() {
            return Ok(RootEnvironment {
                name: shared,
                environment_type,
                of_default_workspace: None,
            });
        }
        let id = naming::slug(&format!("{}-{workspace}", shared.id)).map_err(Error::invalid)?;
        // A root with no directory for its environment has its workspaces as its stages.
        let environment_type =
            if environment_type == "default" { workspace.into() } else { environment_type };
        let name = EnvironmentRef { project: shared.project.clone(), id };
        Ok(RootEnvironment { name, environment_type, of_default_workspace: Some(shared) })
    }
}

impl Root {
    pub fn environment(&self, estate: &Estate) -> Result<RootEnvironment> {
        estate
            .environment_of(&self.paths.home, &self.env, &self.workspace)
            .map_err(|error| error.at(&self.name))
    }

    /// How a deployment names it: its path, and after a `#` any workspace but the default one.
    pub fn label(&self) -> String {
        match &*self.workspace {
            DEFAULT_WORKSPACE => self.name.clone(),
            workspace => format!("{}#{workspace}", self.name),
        }
    }

    /// Refuses if `recorded` is the label of another root that is still there, and still `name`.
    pub fn check_sole_claim(
        &self,
        estate: &Estate,
        name: &EnvironmentRef,
        recorded: Option<&str>,
    ) -> Result<()> {
        let Some(other) = recorded.filter(|it| *it != self.label()) else { return Ok(()) };
        let (path, workspace) = other.rsplit_once('#').unwrap_or((other, DEFAULT_WORKSPACE));
        let home = estate.dir.join(path);
        let theirs = estate.environment_of(&home, &env_file::load(&home), workspace);
        let is_named_by_process =
            path == self.name && std::env::var_os(env_file::ENVIRONMENT).is_some();
        if !is_named_by_process
            && is_configuration_dir(&home)
            && theirs.is_ok_and(|it| it.name == *name)
        {
            return Err(shared_environment(&self.label(), other, name));
        }
        Ok(())
    }
}

pub fn shared_environment(one: &str, other: &str, name: &EnvironmentRef) -> Error {
    Error::invalid(format!(
        "{one} and {other} are both the environment {name}, so the record of one would erase \
         the other"
    ))
    .hint("Set PO_ENVIRONMENT in the .env of one of them, or a layout in estate.toml.")
}
