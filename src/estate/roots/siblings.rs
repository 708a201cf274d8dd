//! Modules that a fetched one reaches by `../`. They come from its repository, at its commit.

use std::collections::HashMap;

use super::unit::CalledCode;
use crate::domain::versions::RemoteSource;
use crate::source::normalised;

/// Is told of each call after the call that holds it.
#[derive(Default)]
pub struct Siblings<'a> {
    /// Where each call's code lies, and the module that it counts as part of.
    places: HashMap<&'a str, [RemoteSource; 2]>,
}

impl<'a> Siblings<'a> {
    /// `key` is empty for a unit's own source.
    pub fn note(&mut self, key: &'a str, code: &CalledCode) {
        if let CalledCode::Remote(source) = code
            && !source.is_registry
        {
            self.places.insert(key, [source.clone(), source.clone()]);
        }
    }

    /// What a call of `path` runs, if that is in a fetched repository but outside its caller's module.
    pub fn follow(&mut self, key: &'a str, path: &str) -> Option<CalledCode> {
        let parent = key.rsplit_once('.').map_or("", |(parent, _)| parent);
        let [caller, module] = self.places.get(parent)?.clone();
        let place = RemoteSource { directory: normalised(&caller.directory, path)?, ..caller };
        if place.is_within(&module) {
            self.places.insert(key, [place, module]);
            return None;
        }
        Some(CalledCode::Remote(place))
    }
}
