//! Every remote module that a root runs: as it is written, as it is installed, or as it is planned.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::choice::SourceChoice;
use super::installed::InstalledModules;
use super::plan::Plan;
use super::root::ResolvedCall;
use super::siblings::Siblings;
use super::unit::{CalledCode, SOURCE_VARIABLE};
use crate::domain::versions::RemoteSource;
use crate::estate::Root;
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::marker::Marker;
use crate::source::Directory;

#[derive(Clone)]
pub struct RemoteCall {
    /// As `child.network`. It is empty for a unit's own source.
    pub key: String,
    pub place: String,
    pub code: CalledCode,
    /// The fetched module that makes this call, which the root therefore cannot change.
    pub parent: Option<String>,
    /// The marker that stands for it.
    pub slot: Option<MarkerSlot>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MarkerSlot {
    Call(usize),
    Unit,
}

impl RemoteCall {
    /// What a message about it starts with.
    pub fn subject(&self) -> String {
        match &self.parent {
            Some(parent) => format!("{}: module {}, which {parent} calls", self.place, self.key),
            None => self.place.clone(),
        }
    }
}

fn marked_code(
    (marker, entry): &(Marker, ManifestEntry),
    choice: &SourceChoice,
) -> Option<CalledCode> {
    match choice {
        SourceChoice::Version { tag, .. } => CalledCode::of(&marker.source(entry, tag), Some(tag)),
        SourceChoice::Local(_) => {
            RemoteSource::parse(&marker.source(entry, "any"), None).map(CalledCode::WorkingCopy)
        }
        SourceChoice::AsWritten | SourceChoice::Skipped => None,
    }
}

impl ResolvedCall {
    /// `None` for a local child or a stub.
    pub fn written_code(&self) -> Option<CalledCode> {
        let call = self.call();
        match (&self.marked, call.argument("source")?.string()) {
            _ if self.choice == SourceChoice::Skipped => None,
            (Some(marked), _) => marked_code(marked, &self.choice),
            (None, Some(source)) => CalledCode::of(
                &source,
                call.argument("version").and_then(|it| it.string()).as_deref(),
            ),
            (None, None) => Some(CalledCode::Pending),
        }
    }
}

impl Root {
    pub fn marker(&self, slot: MarkerSlot) -> Option<(&(Marker, ManifestEntry), &SourceChoice)> {
        match slot {
            MarkerSlot::Call(index) => {
                Some((self.calls[index].marked.as_ref()?, &self.calls[index].choice))
            }
            MarkerSlot::Unit => {
                self.unit.as_ref().and_then(|it| Some((it.marked.as_ref()?, &it.choice)))
            }
        }
    }

    pub fn stays_on_tag(&self, slot: MarkerSlot) -> bool {
        matches!(
            self.marker(slot),
            Some(((_, entry), SourceChoice::Version { commit: None, .. })) if !entry.is_registry()
        )
    }

    pub fn choose(&mut self, slot: MarkerSlot, choice: SourceChoice) {
        match (slot, &mut self.unit) {
            (MarkerSlot::Call(index), _) => self.calls[index].choice = choice,
            (MarkerSlot::Unit, Some(unit)) => unit.choice = choice,
            (MarkerSlot::Unit, None) => {}
        }
    }

    fn own_call(&self, index: usize, code: CalledCode) -> RemoteCall {
        let it = &self.calls[index];
        let is_in_fetched_unit =
            self.unit.as_ref().is_some_and(|unit| unit.is_fetched) && it.marked.is_none();
        RemoteCall {
            key: it.key.clone(),
            place: if is_in_fetched_unit { self.name.clone() } else { it.call().place("source") },
            code,
            parent: is_in_fetched_unit.then(|| "the unit's source".into()),
            slot: it.marked.as_ref().map(|_| MarkerSlot::Call(index)),
        }
    }

    fn unit_call(&self, code: Option<CalledCode>) -> Option<RemoteCall> {
        let unit = self.unit.as_ref()?;
        // Once it is fetched, a pin can no longer change it.
        let slot = unit.marked.as_ref().filter(|_| !unit.is_fetched).map(|_| MarkerSlot::Unit);
        Some(RemoteCall {
            key: String::new(),
            place: unit.place.clone(),
            code: code.unwrap_or_else(|| unit.code.clone()),
            parent: None,
            slot,
        })
    }

    pub fn written_calls(&self) -> Vec<RemoteCall> {
        let own = self
            .calls
            .iter()
            .enumerate()
            .filter_map(|(index, it)| Some(self.own_call(index, it.written_code()?)));
        self.unit_call(None).into_iter().chain(own).collect()
    }

    /// Tells the root's own calls from those inside fetched modules. `found` has each key, source and code.
    fn place_calls<'a>(
        &self,
        unit: Option<RemoteCall>,
        found: impl Iterator<Item = (&'a str, &'a str, Option<CalledCode>)>,
    ) -> Vec<RemoteCall> {
        let own: HashMap<_, _> =
            self.calls.iter().enumerate().map(|(index, it)| (&*it.key, index)).collect();
        let (mut calls, mut siblings) = (Vec::new(), Siblings::default());
        unit.iter().for_each(|it| siblings.note("", &it.code));
        for (key, source, code) in found {
            let is_ours = own
                .get(key)
                .is_some_and(|&index| self.calls[index].choice != SourceChoice::AsWritten);
            let code = code.or_else(|| siblings.follow(key, source).filter(|_| !is_ours));
            code.iter().for_each(|code| siblings.note(key, code));
            // A marker whose source is a local path was generated with `--local`.
            let working_copy = |index: &usize| {
                self.calls[*index].written_code().filter(|_| self.calls[*index].marked.is_some())
            };
            match (own.get(key), code) {
                (Some(&index), Some(code)) => calls.push(self.own_call(index, code)),
                (Some(index), None) => calls.extend(working_copy(index).map(|code| match code {
                    CalledCode::Remote(source) => {
                        self.own_call(*index, CalledCode::WorkingCopy(source))
                    }
                    code => self.own_call(*index, code),
                })),
                (None, Some(code)) => {
                    let mut above = key.rmatch_indices('.').map(|(end, _)| &key[..end]);
                    let top = above.clone().find_map(|it| own.get(it));
                    calls.push(RemoteCall {
                        key: key.into(),
                        place: top.map_or(self.name.clone(), |&index| {
                            self.own_call(index, CalledCode::Pending).place
                        }),
                        code,
                        parent: above
                            .next()
                            .filter(|_| top.is_some())
                            .map(|it| format!("module {it}")),
                        slot: None,
                    });
                }
                (None, None) => {}
            }
        }
        calls.extend(unit);
        calls
    }

    pub fn installed_calls(&self, installed: &InstalledModules) -> Vec<RemoteCall> {
        let (own, mut current) = (self.calls_by_key(), BTreeMap::<&str, OnceCell<_>>::new());
        // `None` if a file cannot be read, and so may hold any call.
        let names_in = |parent: &str| {
            let files = Directory::load(&installed.by_key[parent].dir).unwrap_or_default();
            let names = files.calls().map(|it| it.name().to_owned());
            files.problems.is_empty().then(|| names.collect::<HashSet<_>>())
        };
        for key in installed.by_key.keys() {
            // Calls linger after their removal, so each must still be in the files of its parent.
            let is_called = own.contains_key(&**key)
                || key.rsplit_once('.').is_some_and(|(parent, name)| {
                    current.get(parent).is_some_and(|names| {
                        let names = names.get_or_init(|| names_in(parent));
                        names.as_ref().is_none_or(|names| names.contains(name))
                    })
                });
            current.extend(is_called.then_some((&**key, OnceCell::new())));
        }
        let found = current.keys().map(|&key| {
            let it = &installed.by_key[key];
            (
                key,
                &*it.source,
                CalledCode::of(&it.source, it.version.as_deref())
                    .map(|code| code.at_commit(installed.commit_of(key))),
            )
        });
        let mut calls = self.place_calls(self.unit_call(None), found);
        let is_read_by_both =
            |it: &ResolvedCall| it.call().file.readers.terraform && it.call().file.readers.tofu;
        for (index, it) in self.calls.iter().enumerate() {
            if is_read_by_both(it)
                && it.written_code().is_some()
                && !installed.by_key.contains_key(&it.key)
            {
                calls.push(self.own_call(
                    index,
                    CalledCode::Unreadable(format!("module {} is not installed", it.key)),
                ));
            }
        }
        calls
    }

    pub fn planned_calls(&self, plan: &Plan, installed: &InstalledModules) -> Vec<RemoteCall> {
        let planned = plan.calls();
        let found = planned.iter().map(|(key, it)| {
            let on_disk = installed
                .by_key
                .get(key)
                .and_then(|it| CalledCode::of(&it.source, it.version.as_deref()));
            let code = CalledCode::of(it.source, it.version).map(|code| match (code, on_disk) {
                (code, Some(on_disk)) if code == on_disk => {
                    code.at_commit(installed.commit_of(key))
                }
                (CalledCode::Pending, Some(on_disk))
                    if installed.installed_at.is_some_and(|it| plan.was_made_after(it)) =>
                {
                    on_disk
                }
                (CalledCode::Pending, _) => CalledCode::Unreadable(format!(
                    "this plan does not say which version of module {key} it has, and init has \
                     run since it was made"
                )),
                (code, _) => code,
            });
            (&**key, it.source, code)
        });
        let carried = plan.variable(SOURCE_VARIABLE).and_then(|it| serde_json::from_str(it).ok());
        let lost = || {
            CalledCode::Unreadable(
                "the plan was made without the hooks, so it does not name the unit's source".into(),
            )
        };
        self.place_calls(self.unit_call(Some(carried.unwrap_or_else(lost))), found)
    }
}
