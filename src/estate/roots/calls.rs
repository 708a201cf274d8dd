//! Every remote module that a root runs: as it is written, or as it is loaded.

use std::collections::{HashMap, HashSet};

use super::choice::SourceChoice;
use super::loaded::{CallRole, LoadedCall};
use super::root::ResolvedCall;
use super::unit::CalledCode;
use crate::estate::Root;
use crate::estate::manifest::entry::ManifestEntry;
use crate::estate::manifest::marker::Marker;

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
    pub role: CallRole,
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
        SourceChoice::Local(_) | SourceChoice::AsWritten | SourceChoice::Skipped => None,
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
            MarkerSlot::Unit => self.unit.as_ref()?.marker(),
        }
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
            role: CallRole::Ordinary,
        }
    }

    pub fn written_calls(&self) -> Vec<RemoteCall> {
        // Once a unit is fetched, only its files count, and a pin can no longer change them.
        let unit = self.unit.iter().filter(|it| !it.is_fetched).map(|unit| RemoteCall {
            key: String::new(),
            place: unit.place.clone(),
            code: unit.code(),
            parent: None,
            slot: unit.marked.as_ref().map(|_| MarkerSlot::Unit),
            role: CallRole::Ordinary,
        });
        let own = self.calls.iter().enumerate();
        unit.chain(own.filter_map(|(index, it)| Some(self.own_call(index, it.written_code()?))))
            .collect()
    }

    /// Gives each its place in the root's files, and tells its own calls from those inside fetched modules.
    pub fn place_calls(&self, loaded: &[LoadedCall]) -> Vec<RemoteCall> {
        let own: HashMap<_, _> =
            self.calls.iter().enumerate().map(|(index, it)| (&*it.key, index)).collect();
        let is_fetched = |it: &&LoadedCall| it.evidence.as_ref().is_ok_and(|it| !it.is_local);
        let fetched: HashSet<_> =
            loaded.iter().filter(is_fetched).map(|it| it.key.as_str()).collect();
        let place = |it: &LoadedCall| {
            let code = match &it.evidence {
                Ok(evidence) => CalledCode::Loaded(evidence.clone().into()),
                Err(why) => CalledCode::Unreadable(why.clone()),
            };
            if let Some(&index) = own.get(&*it.key) {
                return RemoteCall { role: it.role, ..self.own_call(index, code) };
            }
            let above = it.key.rmatch_indices('.').map(|(end, _)| &it.key[..end]);
            let place = match (above.clone().find_map(|key| own.get(key)), &self.unit) {
                (Some(&index), _) => self.own_call(index, CalledCode::Pending).place,
                (None, Some(unit)) if it.key.is_empty() => unit.place.clone(),
                (None, _) => self.name.clone(),
            };
            let is_in_a_fetched_module = above.clone().any(|key| fetched.contains(key));
            let parent = above.clone().next().filter(|_| is_in_a_fetched_module);
            let parent = parent.map(|key| format!("module {key}"));
            RemoteCall { key: it.key.clone(), place, code, parent, slot: None, role: it.role }
        };
        loaded.iter().map(place).collect()
    }
}
