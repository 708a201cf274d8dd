//! A fresh organisation on some backend, and short ways to act in it.

use std::any::Any;
use std::fmt::Debug;
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use serde_json::{Value, json};

use crate::client::{Client, Endpoint};
use crate::domain::access::{Actor, Caller, Permission};
use crate::domain::catalogue::{
    CatalogueAction, Entry, Metadata, NewEntry, ResourceType, TypeInterface,
};
pub use crate::domain::versions::Action;
use crate::domain::versions::{Publication, Transition, Version, VersionFilter};
use crate::domain::{Decision, IdempotencyKey, Revision};
use crate::engine::Engine;
pub use crate::error::Code;
use crate::error::{Error, Result};
use crate::orchestrator::Orchestrator;
use crate::store::{OpenMode, Store};
use crate::testing::{TestServer, postgres, postgres_address, temporary_store};

pub struct World {
    pub orchestrator: Arc<Orchestrator>,
    _backend: Box<dyn Any + Send + Sync>,
}

impl Deref for World {
    type Target = Orchestrator;

    fn deref(&self) -> &Self::Target {
        &self.orchestrator
    }
}

/// Parses a name of whichever type the call wants.
pub fn id<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

pub fn key() -> IdempotencyKey {
    IdempotencyKey::random()
}

pub fn decision_at(revision: i64) -> Decision {
    Decision { reason: id("because"), expected_resource_version: Revision::new(revision).unwrap() }
}

/// A minimal inline publication with `changes` laid over it. It is not validated on the way.
pub fn body(number: &str, changes: Value) -> Publication {
    let mut body =
        json!({"semantic_version": number, "module_source": "inline", "module_source_code": ""});
    body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    serde_json::from_value(body).unwrap()
}

pub fn step(module: &str, number: &str, action: Action, revision: i64) -> Transition {
    Transition {
        module_id: id(module),
        module_version_id: id(number),
        action,
        decision: decision_at(revision),
    }
}

pub fn new_entry(slug: &str, resource_type: &str) -> NewEntry {
    let metadata = Metadata { display_name: slug.into(), ..Metadata::default() };
    NewEntry { slug: id(slug), resource_type: id(resource_type), metadata }
}

#[track_caller]
pub fn refused<T: Debug>(outcome: Result<T>, code: Code) -> Error {
    let error = outcome.expect_err("it should be refused");
    assert_eq!(error.code, code, "{error}");
    error
}

impl World {
    pub fn on(store: Arc<Store>, backend: impl Any + Send + Sync) -> Self {
        let engine =
            Engine::new(store, id("acme"), Caller::unrestricted(Actor::named("tester".into())));
        Self { orchestrator: Arc::new(Orchestrator::Local(engine)), _backend: Box::new(backend) }
    }

    pub fn sqlite() -> Self {
        let (store, dir) = temporary_store();
        Self::on(store, dir)
    }

    pub fn postgres() -> Self {
        let (store, _) =
            Store::postgres(&postgres_address(&postgres::new_database()), OpenMode::SetUp).unwrap();
        Self::on(Arc::new(store), ())
    }

    pub fn http() -> Self {
        let server = TestServer::start();
        let token = Some(server.token("acme", "tester", &[Permission::All]));
        let client = Client::new(
            &Endpoint { url: id(&server.url), token, job: None, ca_file: None },
            &id("acme"),
        );
        Self {
            orchestrator: Arc::new(Orchestrator::remote(client.unwrap())),
            _backend: Box::new(server),
        }
    }

    pub async fn add_type(&self, name: &str, changes: Value) -> Result<ResourceType> {
        let mut body = json!({"id": name, "output_schema": {}, "is_developer_accessible": true});
        body.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        self.create_resource_type(&serde_json::from_value::<TypeInterface>(body).unwrap()).await
    }

    /// A module with an unconstrained type of the same name.
    pub async fn add_module(&self, slug: &str) -> Entry {
        self.add_type(slug, json!({})).await.unwrap();
        self.create_entry(&new_entry(slug, slug), &key()).await.unwrap()
    }

    pub async fn propose(&self, module: &str, number: &str) -> Result<Version> {
        self.publish(&id(module), &body(number, json!({})), &key()).await
    }

    pub async fn get(&self, module: &str, number: &str) -> Version {
        self.version(&id(module), &id(number)).await.unwrap().version
    }

    /// Acts on the version's present revision.
    pub async fn act(&self, module: &str, number: &str, action: Action) -> Result<Version> {
        let decision = decision_at(self.get(module, number).await.resource_version.get());
        self.transition(&id(module), &id(number), action, &decision, &key()).await
    }

    /// Publishes and promotes each number in turn.
    pub async fn release(&self, module: &str, numbers: &[&str]) {
        for number in numbers {
            self.propose(module, number).await.unwrap();
            self.act(module, number, Action::Promote).await.unwrap();
        }
    }

    pub async fn set_catalogue_status(
        &self,
        module: &str,
        action: CatalogueAction,
    ) -> Result<Entry> {
        let decision = decision_at(self.entry(&id(module)).await?.resource_version.get());
        self.set_entry_status(&id(module), action, &decision, &key()).await
    }

    /// Every version, oldest first, as `number status@revision`. It also checks that each has
    /// exactly one event per revision, so a refused command cannot leave one behind unnoticed.
    pub async fn ledger(&self, module: &str) -> String {
        let mut lines = Vec::new();
        for detail in self.all_versions(&id(module), VersionFilter::ALL).await.unwrap().iter().rev()
        {
            let version = &detail.version;
            let events = self.events(&id(module), &version.uuid.into()).await.unwrap();
            assert_eq!(events.len() as i64, version.resource_version.get());
            assert_eq!(events.last().unwrap().to_status, version.lifecycle_status);
            lines.push(format!(
                "{} {}@{}",
                version.number(),
                version.lifecycle_status,
                version.resource_version
            ));
        }
        lines.join(", ")
    }
}
