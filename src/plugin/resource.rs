//! Routes the protocol's resource calls to the methods of a typed resource.

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::schema::Schema;
use tf_provider::{Diagnostics, Resource};

use super::identity::Identity;
use super::proto::{
    DynamicValue, ResourceIdentityData, apply_resource_change, import_resource_state,
    move_resource_state, plan_resource_change, read_resource, upgrade_resource_state,
};
use super::value::{self, bug, decode, decode_private, encode, encode_private, fail};

/// What [`Resource`] cannot say. Its state is an `Option`, where `None` is an absent object.
#[async_trait]
pub trait ResourceExt: Send + Sync {
    type Object: Serialize + DeserializeOwned + Send + Sync;
    type Private: Serialize + DeserializeOwned + Default + Send + Sync;

    /// `None` for a resource that cannot be imported.
    const IDENTITY: Option<Identity>;

    /// Plans the new half of a replacement, while the old half still exists.
    async fn plan_replacement(
        &self,
        diags: &mut Diagnostics,
        config: Self::Object,
    ) -> Option<(Option<Self::Object>, Self::Private)>;

    /// Converts the state of another resource type for a `moved` block; `None` if it cannot.
    fn moved_from(&self, type_name: &str, state: &serde_json::Value) -> Option<Self::Object>;
}

/// A state with its private part and its identity, encoded.
#[derive(Default)]
pub struct EncodedState {
    pub state: Option<DynamicValue>,
    pub private: Vec<u8>,
    pub identity: Option<ResourceIdentityData>,
}

impl EncodedState {
    fn of<R: ResourceExt>(
        diags: &mut Diagnostics,
        (object, private): (Option<R::Object>, R::Private),
    ) -> Option<Self> {
        let state = encode(diags, &object)?;
        let identity = R::IDENTITY.and_then(|identity| identity.within(&state));
        Some(Self { state: Some(state), private: encode_private(&private), identity })
    }
}

#[async_trait]
pub trait AnyResource: Send + Sync {
    fn schema(&self, diags: &mut Diagnostics) -> Option<Schema>;
    fn identity(&self) -> Option<Identity>;
    fn upgrade(
        &self,
        diags: &mut Diagnostics,
        request: upgrade_resource_state::Request,
    ) -> Option<DynamicValue>;
    fn moved(
        &self,
        diags: &mut Diagnostics,
        request: move_resource_state::Request,
    ) -> Option<EncodedState>;
    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()>;
    async fn read(
        &self,
        diags: &mut Diagnostics,
        request: read_resource::Request,
    ) -> Option<EncodedState>;
    async fn plan(
        &self,
        diags: &mut Diagnostics,
        change: plan_resource_change::Request,
    ) -> Option<plan_resource_change::Response>;
    async fn apply(
        &self,
        diags: &mut Diagnostics,
        change: apply_resource_change::Request,
    ) -> Option<EncodedState>;
    async fn import(
        &self,
        diags: &mut Diagnostics,
        request: import_resource_state::Request,
    ) -> Option<EncodedState>;
}

#[async_trait]
impl<R, S, P> AnyResource for R
where
    R: ResourceExt<Object = S, Private = P>,
    R: for<'a> Resource<State<'a> = Option<S>, PrivateState<'a> = P, ProviderMetaState<'a> = ()>,
    S: Serialize + DeserializeOwned + Send + Sync,
    P: Serialize + DeserializeOwned + Default + Send + Sync,
{
    fn schema(&self, diags: &mut Diagnostics) -> Option<Schema> {
        Resource::schema(self, diags)
    }

    fn identity(&self) -> Option<Identity> {
        R::IDENTITY
    }

    /// Schemas only ever gain attributes, and the CLIs fill those in themselves.
    fn upgrade(
        &self,
        diags: &mut Diagnostics,
        request: upgrade_resource_state::Request,
    ) -> Option<DynamicValue> {
        let known = Resource::schema(self, diags)?.version;
        if request.version > known {
            let detail = format!(
                "This {} has schema version {}, but this provider knows only up to {known}. \
                 Upgrade the provider.",
                request.type_name, request.version
            );
            return fail(diags, "State is from a newer provider", detail);
        }
        Some(DynamicValue { json: request.raw_state.unwrap_or_default().json, msgpack: Vec::new() })
    }

    fn moved(
        &self,
        diags: &mut Diagnostics,
        request: move_resource_state::Request,
    ) -> Option<EncodedState> {
        let source = serde_json::from_slice(&request.source_state.unwrap_or_default().json);
        match source.ok().and_then(|state| self.moved_from(&request.source_type_name, &state)) {
            Some(state) => EncodedState::of::<R>(diags, (Some(state), P::default())),
            None => {
                let detail = format!(
                    "A {} cannot become a {}. Use a `removed` block for the old resource and an \
                     `import` block for the new one.",
                    request.source_type_name, request.target_type_name
                );
                fail(diags, "Unsupported move", detail)
            }
        }
    }

    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()> {
        let config = decode(diags, config.as_ref())?;
        Resource::validate(self, diags, config).await
    }

    async fn read(
        &self,
        diags: &mut Diagnostics,
        request: read_resource::Request,
    ) -> Option<EncodedState> {
        let state = decode(diags, request.current_state.as_ref())?;
        let read = Resource::read(self, diags, state, decode_private(&request.private), ()).await?;
        EncodedState::of::<R>(diags, read)
    }

    async fn plan(
        &self,
        diags: &mut Diagnostics,
        change: plan_resource_change::Request,
    ) -> Option<plan_resource_change::Response> {
        let [prior, proposed, config] = decode_states::<S>(
            diags,
            [&change.prior_state, &change.proposed_new_state, &change.config],
        )?;
        let private = decode_private(&change.prior_private);
        let mut replace = Vec::new();
        let planned = match (prior.is_some(), proposed.is_some(), config) {
            (_, false, _) => (None, self.plan_destroy(diags, prior, private, ()).await?),
            // Only the second half of a replacement has private state but no prior state.
            (false, true, Some(config)) if !change.prior_private.is_empty() => {
                self.plan_replacement(diags, config).await?
            }
            (false, true, config) => self.plan_create(diags, proposed, config, ()).await?,
            (true, true, config) => {
                let (state, private, paths) =
                    self.plan_update(diags, prior, proposed, config, private, ()).await?;
                replace = paths;
                (state, private)
            }
        };
        let EncodedState { state, private, identity } = EncodedState::of::<R>(diags, planned)?;
        let defers = change.config.as_ref().zip(state.as_ref());
        Some(plan_resource_change::Response {
            legacy_type_system: defers
                .is_some_and(|(config, planned)| value::defers_configured_value(config, planned)),
            planned_state: state,
            planned_private: private,
            planned_identity: identity,
            requires_replace: replace.into_iter().map(value::path).collect(),
            diagnostics: Vec::new(),
        })
    }

    async fn apply(
        &self,
        diags: &mut Diagnostics,
        change: apply_resource_change::Request,
    ) -> Option<EncodedState> {
        let [prior, planned, config] = decode_states::<S>(
            diags,
            [&change.prior_state, &change.planned_state, &change.config],
        )?;
        let private = decode_private(&change.planned_private);
        let applied = match (prior.is_some(), planned.is_some()) {
            (_, false) => {
                self.destroy(diags, prior, private, ()).await?;
                return EncodedState::of::<R>(diags, (None::<S>, P::default()));
            }
            (false, true) => self.create(diags, planned, config, private, ()).await?,
            (true, true) => self.update(diags, prior, planned, config, private, ()).await?,
        };
        if applied.0.is_none() {
            return bug(diags, "applied a change but returned no state");
        }
        EncodedState::of::<R>(diags, applied)
    }

    async fn import(
        &self,
        diags: &mut Diagnostics,
        request: import_resource_state::Request,
    ) -> Option<EncodedState> {
        let id = match R::IDENTITY.zip(request.identity).filter(|_| request.id.is_empty()) {
            Some((identity, given)) => identity.import_id(diags, &given)?,
            None => request.id,
        };
        let imported = Resource::import(self, diags, id).await?;
        EncodedState::of::<R>(diags, imported)
    }
}

fn decode_states<S: DeserializeOwned>(
    diags: &mut Diagnostics,
    values: [&Option<DynamicValue>; 3],
) -> Option<[Option<S>; 3]> {
    let [a, b, c] = values.map(|value| decode(diags, value.as_ref()));
    Some([a?, b?, c?])
}
