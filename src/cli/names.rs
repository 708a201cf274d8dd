//! Names and numbers in place of UUIDs: in what is typed, and at the end of tables.

use futures_util::{StreamExt, stream};
use itertools::Itertools;
use serde_json::Value;
use std::collections::HashMap;
use std::str::FromStr;
use uuid::Uuid;

use super::body::BodyArgs;
use super::output::{Format, Show, TableRow, data, table};
use super::session::CliSession;
use super::tables::preview_heading;
use crate::domain::catalogue::Entry;
use crate::domain::environments::{BulkItem, BulkPreview, EnvironmentRef, Pin, PinFilter};
use crate::domain::{ModuleRef, VersionRef};
use crate::error::{Error, Result};
use crate::format::input;
use crate::format::input::FromInput;
use crate::orchestrator::Orchestrator;

fn parse<T: FromStr<Err = String>>(text: &str) -> Result<T> {
    text.parse().map_err(Error::invalid)
}

/// `project` completes a name that lacks one.
pub async fn environment_uuid(
    backend: &Orchestrator,
    text: &str,
    project: Option<&str>,
) -> Result<Uuid> {
    let name = project
        .filter(|_| !text.contains('/'))
        .map_or(text.into(), |project| format!("{project}/{text}"));
    match text.parse() {
        Ok(uuid) => Ok(uuid),
        Err(_) => Ok(backend.environment(&parse(&name)?).await?.uuid),
    }
}

/// A number is of `module`, unless it is written as `MODULE@VERSION`.
pub fn version(text: &str, module: &str) -> Result<(ModuleRef, VersionRef)> {
    let (module, number) = text.split_once('@').unwrap_or((module, text));
    Ok((parse(module)?, parse(number)?))
}

/// Reads a body of the pins' routes, in which a name or number may stand for each UUID.
pub async fn read<T: FromInput>(body: &BodyArgs, session: &CliSession) -> Result<T> {
    let mut body = body.object()?;
    let text = |key| body.get(key).and_then(Value::as_str).map(String::from);
    let (project, module) = (text("project_uuid"), text("module_uuid").unwrap_or_default());
    let (backend, project) =
        (session.connect()?, project.filter(|it| Uuid::try_parse(it).is_err()));
    for (key, value) in &mut body {
        let items = match value {
            Value::Array(items) => items.as_mut_slice(),
            one => std::slice::from_mut(one),
        };
        for item in items {
            let Some(name) = item.as_str().filter(|it| Uuid::try_parse(it).is_err()) else {
                continue;
            };
            let found = match key.trim_end_matches('s') {
                "project_uuid" => async { Ok(backend.project(&parse(name)?).await?.uuid) }.await,
                "environment_uuid" => environment_uuid(&backend, name, project.as_deref()).await,
                "module_uuid" => async { backend.module_uuid(&parse(name)?).await }.await,
                "version_uuid" | "confirm_defective_version_uuid" => {
                    async {
                        let (module, number) = version(name, &module)?;
                        Ok(backend.version(&module, &number).await?.version.uuid)
                    }
                    .await
                }
                _ => continue,
            };
            *item = found.map_err(|error| error.at(key))?.to_string().into();
        }
    }
    Ok(input::read(&body.into())?)
}

/// A pin's UUID, or `PROJECT/ENV/MODULE` for the one that is in force there.
#[derive(Clone)]
pub enum PinRef {
    Id(Uuid),
    Named(EnvironmentRef, ModuleRef),
}

impl FromStr for PinRef {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.rsplit_once('/') {
            Some((environment, module)) => Ok(Self::Named(environment.parse()?, module.parse()?)),
            None => text
                .parse()
                .map(Self::Id)
                .map_err(|_| "give its UUID, or PROJECT/ENV/MODULE".into()),
        }
    }
}

impl PinRef {
    pub async fn uuid(&self, session: &CliSession) -> Result<Uuid> {
        match self {
            Self::Id(uuid) => Ok(*uuid),
            Self::Named(environment, module) => {
                let found = live_pin(&*session.connect()?, environment, module).await?;
                Ok(found
                    .ok_or_else(|| {
                        Error::not_found("pin", format_args!("of {environment} for {module}"))
                    })?
                    .id)
            }
        }
    }
}

pub async fn live_pin(
    backend: &Orchestrator,
    environment: &EnvironmentRef,
    module: &ModuleRef,
) -> Result<Option<Pin>> {
    let environment_uuid = Some(backend.environment(environment).await?.uuid);
    let filter = PinFilter {
        environment_uuid,
        module_uuid: Some(backend.module_uuid_in(environment, module).await?),
        include_removed: false,
    };
    Ok(backend.pins(filter).await?.pop())
}

/// A record that gives a version by the UUIDs of its module and of itself.
pub trait RefersToVersion: TableRow {
    const ADDED_COLUMNS: &[&str];

    fn version(&self) -> Option<(Uuid, Uuid)>;
}

impl RefersToVersion for Entry {
    const ADDED_COLUMNS: &[&str] = &["Default"];

    fn version(&self) -> Option<(Uuid, Uuid)> {
        Some((self.uuid, self.current_default_version_uuid?))
    }
}

impl RefersToVersion for Pin {
    const ADDED_COLUMNS: &[&str] = &["Version", "Module"];

    fn version(&self) -> Option<(Uuid, Uuid)> {
        Some((self.module_uuid, self.version_uuid))
    }
}

/// Shows `result`, whose table has `rows`.
pub async fn show<T: RefersToVersion>(
    session: &CliSession,
    result: &impl Show,
    rows: &[T],
) -> Result<()> {
    if session.format != Format::Table {
        return session.show(result);
    }
    data(&named_table(session, rows, T::ADDED_COLUMNS, T::version).await?)
}

pub async fn show_one(session: &CliSession, record: impl RefersToVersion) -> Result<()> {
    show(session, &record, std::slice::from_ref(&record)).await
}

pub async fn show_preview(session: &CliSession, preview: &BulkPreview) -> Result<()> {
    if session.format != Format::Table {
        return session.show(preview);
    }
    let version = |item: &BulkItem| Some((preview.module_uuid, item.version_uuid?));
    let items = named_table(session, &preview.items, Pin::ADDED_COLUMNS, version).await?;
    data(&(preview_heading(preview) + &items))
}

/// The `added` columns take the version's number, then its module. What cannot be read stays empty.
async fn named_table<T: TableRow>(
    session: &CliSession,
    rows: &[T],
    added: &[&str],
    version_of: impl Fn(&T) -> Option<(Uuid, Uuid)>,
) -> Result<String> {
    let backend = &*session.connect()?;
    let read = async |(module, version): (Uuid, Uuid)| {
        let found = backend.version(&module.into(), &version.into()).await.ok()?.version;
        Some((version, [found.number().to_owned(), found.module_slug.to_string()]))
    };
    let found: Vec<_> = stream::iter(rows.iter().filter_map(&version_of).unique())
        .map(read)
        .buffered(8)
        .collect()
        .await;
    let names: HashMap<_, _> = found.into_iter().flatten().collect();
    let row = |it: &T| {
        let cells =
            version_of(it).and_then(|(_, uuid)| names.get(&uuid).cloned()).unwrap_or_default();
        it.cells().into_iter().chain(cells.into_iter().take(added.len())).collect()
    };
    Ok(table(&[T::COLUMNS, added].concat(), rows.iter().map(row).collect()))
}
