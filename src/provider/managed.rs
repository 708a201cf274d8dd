//! What every resource has in common, between its own logic and `tf-provider`'s trait.

use std::marker::PhantomData;
use std::sync::Arc;

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::schema::Schema;
use tf_provider::{AttributePath, Diagnostics, Resource};

use super::context::Context;
use super::failure::Outcome;
use super::private_state::PrivateState;
use super::report::Reporter;
use super::session::{Session, Subject};
use super::values::{Text, Value};
use crate::error::Error;
use crate::plugin::{Identity, ResourceExt};

/// A resource type. `Self` is its configuration, its plan and its state alike.
#[async_trait]
pub trait ManagedResource: Serialize + DeserializeOwned + Send + Sync + Sized + 'static {
    /// Without the provider's prefix.
    const NAME: &'static str;
    /// `None` for a receipt, which cannot be imported.
    const IDENTITY: Option<Identity> = None;

    fn schema() -> Schema;
    fn subject(&self) -> Subject;
    /// Every check that needs only the configuration.
    fn validate(&self, report: &mut Reporter<'_>);

    /// The attribute that names the store. A create has no private state, so only this makes a
    /// saved plan fail in another store than it was made for.
    fn store_id(&mut self) -> Option<&mut Text> {
        None
    }

    /// Completes a configuration that names things in several ways, before a plan looks at it.
    async fn resolve(self, _cx: &mut Context<'_>, _prior: Option<&Self>) -> Outcome<Self> {
        Ok(self)
    }

    /// The attributes whose change from `prior` makes this another object.
    fn replaced_by(&self, _prior: &Self) -> Vec<&'static str> {
        Vec::new()
    }

    /// `None` drops it from state.
    async fn read(self, cx: &mut Context<'_>) -> Outcome<Option<Self>>;
    async fn plan_create(self, cx: &mut Context<'_>) -> Outcome<Self>;
    async fn plan_update(self, cx: &mut Context<'_>, prior: Self) -> Outcome<Self>;

    /// Also runs when it is about to be replaced by another object.
    async fn plan_destroy(&self, _cx: &mut Context<'_>) -> Outcome<()> {
        Ok(())
    }

    /// `self` is the plan. To keep a partial result in state, report the error and return `Ok`.
    async fn create(self, cx: &mut Context<'_>, config: Self) -> Outcome<Self>;
    async fn update(self, cx: &mut Context<'_>, prior: Self, config: Self) -> Outcome<Self>;
    async fn destroy(self, cx: &mut Context<'_>) -> Outcome<()>;

    /// Enough state for `read` to fill in the rest.
    async fn import(_cx: &mut Context<'_>, _id: &str) -> Outcome<Self> {
        Err(Error::invalid("a receipt cannot be imported")
            .hint("Declare it instead: an operation that has already run is reused, not repeated.")
            .into())
    }

    fn moved_from(_type_name: &str, _state: &serde_json::Value) -> Option<Self> {
        None
    }
}

/// Serves a [`ManagedResource`], after checking that state and store belong together.
pub struct ResourceAdapter<M>(Arc<Session>, PhantomData<M>);

#[derive(PartialEq)]
enum Creation {
    New,
    Replacement,
}

type StateAndPrivate<M> = Option<(Option<M>, PrivateState)>;

impl<M: ManagedResource> ResourceAdapter<M> {
    pub fn new(session: Arc<Session>) -> Self {
        Self(session, PhantomData)
    }

    fn enter<'a>(
        &'a self,
        diags: &'a mut Diagnostics,
        private: PrivateState,
    ) -> Option<(Context<'a>, PrivateState)> {
        let mut cx = Context::new(&self.0, diags);
        let private = cx.report_failure(private.confirm(&cx))?;
        Some((cx, private))
    }

    async fn plan_new(
        &self,
        diags: &mut Diagnostics,
        config: M,
        creation: Creation,
    ) -> StateAndPrivate<M> {
        let (mut cx, private) = self.enter(diags, PrivateState::default())?;
        let config = config.resolve(&mut cx, None).await;
        let config = cx.report_failure(config)?;
        cx.replacing =
            creation == Creation::Replacement || cx.run().destroyed.contains(&config.subject());
        if !cx.replacing {
            cx.run().arriving.insert(config.subject());
            let renamed = cx.run().check_not_renamed(&config.subject());
            cx.report_failure(renamed.map_err(Into::into))?;
        }
        let planned = config.plan_create(&mut cx).await;
        let private = private.with_note(cx.note_for_destroy.take());
        Some((Some(in_store(cx.report_failure(planned)?, connected_store(&cx))), private))
    }
}

fn connected_store(cx: &Context<'_>) -> Text {
    cx.connection().map_or(Value::Unknown, |connection| connection.store.map(String::from).into())
}

fn in_store<M: ManagedResource>(mut state: M, store: Text) -> M {
    if let Some(attribute) = state.store_id() {
        *attribute = store;
    }
    state
}

fn warn_spared<M: ManagedResource>(cx: &mut Context<'_>) {
    cx.warn_forgotten(
        format_args!("This {}", M::NAME.replace('_', " ")),
        "it was there before this resource was created. To own it, and destroy it too, import it",
    );
}

#[async_trait]
impl<M: ManagedResource> Resource for ResourceAdapter<M> {
    type State<'a> = Option<M>;
    type PrivateState<'a> = PrivateState;
    type ProviderMetaState<'a> = ();

    fn schema(&self, _: &mut Diagnostics) -> Option<Schema> {
        Some(M::schema())
    }

    async fn validate<'a>(&self, diags: &mut Diagnostics, config: Option<M>) -> Option<()> {
        config?.validate(&mut Reporter(diags));
        Some(())
    }

    async fn read<'a>(
        &self,
        diags: &mut Diagnostics,
        state: Option<M>,
        private: PrivateState,
        (): (),
    ) -> StateAndPrivate<M> {
        let (mut cx, private) = self.enter(diags, private)?;
        if cx.connection().is_none() {
            let detail = "The provider's settings are not known until apply, so this plan rests \
                          on the state alone.";
            cx.report.warn("Not refreshed", detail.into());
            return Some((state, private));
        }
        let read = state?.read(&mut cx).await;
        let read = cx.report_failure(read)?.map(|state| in_store(state, connected_store(&cx)));
        Some((read, private.refreshed()))
    }

    async fn plan_create<'a>(
        &self,
        diags: &mut Diagnostics,
        _: Option<M>,
        config: Option<M>,
        (): (),
    ) -> StateAndPrivate<M> {
        self.plan_new(diags, config?, Creation::New).await
    }

    async fn plan_update<'a>(
        &self,
        diags: &mut Diagnostics,
        prior: Option<M>,
        _: Option<M>,
        config: Option<M>,
        private: PrivateState,
        (): (),
    ) -> Option<(Option<M>, PrivateState, Vec<AttributePath>)> {
        let (mut prior, config) = (prior?, config?);
        let (mut cx, private) = self.enter(diags, private)?;
        cx.just_imported = private.is_just_imported();
        let config = config.resolve(&mut cx, Some(&prior)).await;
        let config = cx.report_failure(config)?;
        let replace = config.replaced_by(&prior);
        let store = match prior.store_id() {
            Some(recorded) if replace.is_empty() => recorded.clone(),
            _ => connected_store(&cx),
        };
        let planned = if replace.is_empty() {
            config.plan_update(&mut cx, prior).await
        } else if private.is_reused {
            warn_spared::<M>(&mut cx);
            config.plan_create(&mut cx).await
        } else {
            // The CLI plans the new half again, but drops that call's warnings.
            cx.replacing = prior.subject() == config.subject();
            let destroyable = prior.plan_destroy(&mut cx).await;
            cx.report_failure(destroyable)?;
            config.plan_create(&mut cx).await
        };
        Some((
            Some(in_store(cx.report_failure(planned)?, store)),
            private,
            replace.into_iter().map(AttributePath::new).collect(),
        ))
    }

    async fn plan_destroy<'a>(
        &self,
        diags: &mut Diagnostics,
        prior: Option<M>,
        private: PrivateState,
        (): (),
    ) -> Option<PrivateState> {
        let (mut cx, private) = self.enter(diags, private)?;
        let prior = prior?;
        if private.is_reused {
            warn_spared::<M>(&mut cx);
            return Some(private);
        }
        cx.run().leaving.insert(prior.subject());
        let renamed = cx.run().check_not_renamed(&prior.subject());
        cx.report_failure(renamed.map_err(Into::into))?;
        let planned = prior.plan_destroy(&mut cx).await;
        cx.report_failure(planned).map(|()| private)
    }

    async fn create<'a>(
        &self,
        diags: &mut Diagnostics,
        planned: Option<M>,
        config: Option<M>,
        private: PrivateState,
        (): (),
    ) -> StateAndPrivate<M> {
        let (planned, config) = (planned?, config?);
        let (mut cx, mut private) = self.enter(diags, private)?;
        let subject = planned.subject();
        let _lock = self.0.lock_subject(&subject).await;
        cx.replacing = cx.run().destroyed.contains(&subject);
        let created = planned.create(&mut cx, config).await;
        let created = cx.report_failure(created)?;
        private.is_reused = cx.has_reused && !cx.replacing;
        cx.run().created.insert(subject);
        Some((Some(created), private.with_note(None)))
    }

    async fn update<'a>(
        &self,
        diags: &mut Diagnostics,
        prior: Option<M>,
        planned: Option<M>,
        config: Option<M>,
        private: PrivateState,
        (): (),
    ) -> StateAndPrivate<M> {
        let (prior, planned, config) = (prior?, planned?, config?);
        let (mut cx, private) = self.enter(diags, private)?;
        cx.just_imported = private.is_just_imported();
        let _lock = self.0.lock_subject(&config.subject()).await;
        let updated = planned.update(&mut cx, prior, config).await;
        Some((Some(cx.report_failure(updated)?), private))
    }

    async fn destroy<'a>(
        &self,
        diags: &mut Diagnostics,
        prior: Option<M>,
        private: PrivateState,
        (): (),
    ) -> Option<()> {
        let prior = prior?;
        let (mut cx, private) = self.enter(diags, private)?;
        if private.is_reused {
            warn_spared::<M>(&mut cx);
            return Some(());
        }
        let subject = prior.subject();
        let _lock = self.0.lock_subject(&subject).await;
        // After a rename or under create_before_destroy, another resource has just reused it.
        if cx.run().created.contains(&subject) {
            return Some(());
        }
        cx.note_for_destroy = private.note;
        let destroyed = prior.destroy(&mut cx).await;
        cx.run().destroyed.insert(subject);
        cx.report_failure(destroyed)
    }

    async fn import<'a>(&self, diags: &mut Diagnostics, id: String) -> StateAndPrivate<M> {
        let (mut cx, private) = self.enter(diags, PrivateState::default())?;
        let imported = M::import(&mut cx, &id).await;
        Some((Some(cx.report_failure(imported)?), private.imported()))
    }
}

#[async_trait]
impl<M: ManagedResource> ResourceExt for ResourceAdapter<M> {
    type Object = M;
    type Private = PrivateState;
    const IDENTITY: Option<Identity> = M::IDENTITY;

    async fn plan_replacement(&self, diags: &mut Diagnostics, config: M) -> StateAndPrivate<M> {
        self.plan_new(diags, config, Creation::Replacement).await
    }

    fn moved_from(&self, type_name: &str, state: &serde_json::Value) -> Option<M> {
        M::moved_from(type_name, state)
    }
}

/// The names of those attributes that differ between two states.
macro_rules! changed {
    ($config:expr, $prior:expr; $($attribute:ident),+) => {
        [$(($config.$attribute != $prior.$attribute).then_some(stringify!($attribute))),+]
            .into_iter()
            .flatten()
            .collect()
    };
}
pub(super) use changed;
