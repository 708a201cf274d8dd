//! Which environment a root is, and whether another root claims the same one.

use std::path::Path;

use super::discovery::is_configuration_dir;
use super::env_file::{self, from_process};
use super::root::RootEnvironment;
use crate::domain::environments::{DEFAULT_WORKSPACE, EnvironmentRef};
use crate::domain::naming;
use crate::error::{Error, Result};
use crate::estate::manifest::layout::PathNames;
use crate::estate::{Estate, Root, relative};
use crate::format::dotenv::DotEnv;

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
        let names = match (&self.settings.project, &self.settings.layout) {
            (Some(project), _) => Ok(PathNames::in_project(project, &path)),
            (None, Some(layout)) => layout.names(&path),
            (None, None) => Ok(PathNames::usual(&path)),
        };
        let given = |key| from_process(key).or(env.get(key).map(String::from));
        let name = |key, derived: fn(&PathNames) -> &str| {
            let invalid = |why| format!("it has no valid {key}: {why}");
            let name = match given(key) {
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
        let is_explicit = given(env_file::PROJECT).or(given(env_file::ENVIRONMENT)).is_some();
        let mut environment = RootEnvironment {
            environment_type: names.map_or(shared.id.to_string(), |it| it.environment_type),
            name: shared.clone(),
            of_default_workspace: None,
            is_explicit,
        };
        if workspace != DEFAULT_WORKSPACE && from_process(env_file::ENVIRONMENT).is_none() {
            environment.name.id =
                naming::slug(&format!("{}-{workspace}", shared.id)).map_err(Error::invalid)?;
            environment.of_default_workspace = Some(shared);
            // A root with no directory for its environment has its workspaces as its stages.
            if environment.environment_type == "default" {
                environment.environment_type = workspace.into();
            }
        }
        if let Some(given) = given(env_file::ENVIRONMENT_TYPE) {
            environment.environment_type = given;
        }
        Ok(environment)
    }
}

impl Root {
    pub fn environment(&self, estate: &Estate) -> Result<RootEnvironment> {
        if let Some(declared) = &self.declared_environment {
            return Ok(declared.clone());
        }
        estate
            .environment_of(&self.paths.named, &self.env, &self.workspace)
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
