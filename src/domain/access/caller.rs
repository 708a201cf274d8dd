//! Whether a caller may do something. Grants never combine: one of them must allow all of it.

use itertools::Itertools;
use uuid::Uuid;

use super::{Grant, Permission, PermissionKind, Scope};
use crate::domain::Slug;
use crate::error::{Code, Error, Result};

/// The user or token that events record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Actor {
    pub uuid: Uuid,
    pub name: String,
}

impl Actor {
    /// The same name gives the same UUID on every machine.
    pub fn named(name: String) -> Self {
        let uuid = Uuid::new_v5(&Uuid::NAMESPACE_OID, format!("octl actor {name}").as_bytes());
        Self { uuid, name }
    }
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub actor: Actor,
    /// A person or a job has one for each trust that accepts them.
    pub grants: Vec<Grant>,
}

/// What an operation asks of its caller before it starts.
#[derive(Clone)]
pub enum Requirement {
    /// All of these, for the whole organisation.
    Everywhere(Vec<Permission>),
    /// This, in any scope.
    Somewhere(Permission),
}

impl Requirement {
    pub fn permissions(&self) -> &[Permission] {
        match self {
            Self::Everywhere(all) => all,
            Self::Somewhere(one) => std::slice::from_ref(one),
        }
    }
}

impl Caller {
    /// Whoever can open the database can do anything with it, so there is nothing to withhold.
    pub fn unrestricted(actor: Actor) -> Self {
        Self { actor, grants: vec![Grant::of([Permission::All])] }
    }

    pub fn meet(&self, requirement: &Requirement) -> Result<()> {
        match requirement {
            Requirement::Somewhere(needed) => self.require_somewhere(*needed),
            Requirement::Everywhere(needed) => needed
                .iter()
                .try_for_each(|permission| self.require(*permission))
                .map_err(|error| error.detail("needed_permissions", needed)),
        }
    }

    pub fn grants_with(&self, needed: Permission) -> impl Iterator<Item = &Grant> {
        self.grants.iter().filter(move |grant| grant.holds(needed))
    }

    /// The one by which the registry answers. That of an environment comes first, so that its pins apply.
    pub fn reading_grant(&self) -> Option<&Grant> {
        let grants = self.grants_with(Permission::VersionRead);
        grants.max_by_key(|it| {
            (it.environment_uuid().is_some(), it.scope.is_none(), it.registry_gate)
        })
    }

    /// Where it is limited to, if all its grants are limited.
    pub fn only_scope(&self) -> Option<&Scope> {
        let scopes: Option<Vec<_>> = self.grants.iter().map(|it| it.scope.as_ref()).collect();
        scopes?.first().copied()
    }

    /// In any of its grants.
    pub fn is_limited_to_modules(&self) -> bool {
        self.grants.iter().any(|grant| !grant.modules.is_empty())
    }

    /// For the whole organisation.
    pub fn require(&self, needed: Permission) -> Result<()> {
        if self.grants_with(needed).next().is_none() {
            return Err(self.lacks(needed));
        }
        self.require_in(needed, None)
    }

    /// The refusal never names `place`, so it cannot show whether that exists.
    pub fn require_in(&self, needed: Permission, place: Option<Scope>) -> Result<()> {
        self.require_somewhere(needed)?;
        if self.grants_with(needed).any(|grant| grant.covers(place.as_ref())) {
            return Ok(());
        }
        let scopes = self.grants_with(needed).filter_map(|it| Some(&it.scope.as_ref()?.name));
        Err(self.refusal(needed, &format!(" outside {}", scopes.unique().join(", "))))
    }

    pub fn require_somewhere(&self, needed: Permission) -> Result<()> {
        if self.grants_with(needed).next().is_some() {
            return Ok(());
        }
        Err(match self.only_scope() {
            Some(scope) => self.lacks(needed).detail("held_scope", &scope.name),
            None => self.lacks(needed),
        })
    }

    /// For a change of `module`, or of its pin in `place`.
    pub fn require_on(
        &self,
        needed: Permission,
        module: &Slug,
        place: Option<Scope>,
    ) -> Result<()> {
        self.require_in(needed, place.clone())?;
        let here = || self.grants_with(needed).filter(|grant| grant.covers(place.as_ref()));
        if here().any(|grant| grant.may_change(module)) {
            return Ok(());
        }
        let globs = here().flat_map(|grant| &grant.modules).unique().join(", ");
        Err(self.refusal(needed, &format!(" on {module}, as it is limited to the modules {globs}")))
    }

    fn lacks(&self, needed: Permission) -> Error {
        if needed.kind() == PermissionKind::ChangesAll && self.is_limited_to_modules() {
            return self.refusal(needed, ", which does not go with a limit to some modules");
        }
        self.refusal(needed, "")
    }

    fn refusal(&self, needed: Permission, limit: &str) -> Error {
        let message = format!("{} lacks the permission {needed}{limit}", self.actor.name);
        let error = Error::new(Code::Forbidden, message).detail("permission", needed);
        if self.grants.iter().any(|grant| grant.trust.is_some()) {
            return error.detail("signed_in", true).hint(
                "Whoever runs the server can make a trust that grants it. Then sign in again.",
            );
        }
        let held = self.grants.iter().flat_map(|grant| &grant.permissions).collect_vec();
        error
            .hint(
                "Use a token that holds it. Whoever runs the server makes tokens, on its database.",
            )
            .detail("held_permissions", held)
            .detail("held_modules", self.grants.iter().flat_map(|it| &it.modules).collect_vec())
    }
}
