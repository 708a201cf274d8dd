//! Routes the protocol's resource calls to the methods of a typed resource.

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::schema::Schema;
use tf_provider::{Diagnostics, Resource};

use super::proto::{self, DynamicValue};
use super::value::{self, bug, decode, decode_private, encode, encode_private, fail};

/// What [`Resource`] cannot say. Its state is an `Option`, where `None` is an absent object.
#[async_trait]
pub trait ResourceExt: Send + Sync {
    type Object: Serialize + DeserializeOwned + Send + Sync;
    type Private: Serialize + DeserializeOwned + Default + Send + Sync;

    /// Plans the new half of a replacement, while the old half still exists.
    async fn plan_replacement(
        &self,
        diags: &mut Diagnostics,
        config: Self::Object,
    ) -> Option<(Option<Self::Object>, Self::Private)>;

    /// Converts the state of another resource type for a `moved` block; `None` if it cannot.
    fn moved_from(&self, type_name: &str, state: &serde_json::Value) -> Option<Self::Object>;
}

/// A state and its private part, encoded.
#[derive(Default)]
pub struct EncodedState {
    pub state: Option<DynamicValue>,
    pub private: Vec<u8>,
}

impl EncodedState {
    fn encode(
        diags: &mut Diagnostics,
        (state, private): (impl Serialize, impl Serialize),
    ) -> Option<Self> {
        Some(Self { state: Some(encode(diags, &state)?), private: encode_private(&private) })
    }
}

#[async_trait]
pub trait AnyResource: Send + Sync {
    fn schema(&self, diags: &mut Diagnostics) -> Option<Schema>;
    fn upgrade(&self, diags: &mut Diagnostics, request: proto::Upgrade) -> Option<EncodedState>;
    fn moved(&self, diags: &mut Diagnostics, request: proto::Move) -> Option<EncodedState>;
    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()>;
    async fn read(&self, diags: &mut Diagnostics, request: proto::Refresh) -> Option<EncodedState>;
    async fn plan(&self, diags: &mut Diagnostics, change: proto::Change) -> Option<proto::Planned>;
    async fn apply(&self, diags: &mut Diagnostics, change: proto::Change) -> Option<EncodedState>;
    async fn import(&self, diags: &mut Diagnostics, id: String) -> Option<EncodedState>;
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

    /// Schemas only ever gain attributes, and the CLIs fill those in themselves.
    fn upgrade(&self, diags: &mut Diagnostics, request: proto::Upgrade) -> Option<EncodedState> {
        let known = Resource::schema(self, diags)?.version;
        if request.version > known {
            let detail = format!(
                "This {} has schema version {}, but this provider knows only up to {known}. \
                 Upgrade the provider.",
                request.type_name, request.version
            );
            return fail(diags, "State is from a newer provider", detail);
        }
        let json = request.state.unwrap_or_default().json;
        Some(EncodedState {
            state: Some(DynamicValue { json, msgpack: Vec::new() }),
            private: Vec::new(),
        })
    }

    fn moved(&self, diags: &mut Diagnostics, request: proto::Move) -> Option<EncodedState> {
        let source = serde_json::from_slice(&request.source_state.unwrap_or_default().json);
        match source.ok().and_then(|state| self.moved_from(&request.source_type_name, &state)) {
            Some(state) => EncodedState::encode(diags, (state, P::default())),
            None => {
                let detail = format!(
                    "A {} cannot become a {}. Use a `removed` block for the old resource and an \
                     `import` block for the new one.",
                    request.source_type_name, request.type_name
                );
                fail(diags, "Unsupported move", detail)
            }
        }
    }

    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()> {
        let config = decode(diags, config.as_ref())?;
        Resource::validate(self, diags, config).await
    }

    async fn read(&self, diags: &mut Diagnostics, request: proto::Refresh) -> Option<EncodedState> {
        let state = decode(diags, request.state.as_ref())?;
        let read = Resource::read(self, diags, state, decode_private(&request.private), ()).await?;
        EncodedState::encode(diags, read)
    }

    async fn plan(&self, diags: &mut Diagnostics, change: proto::Change) -> Option<proto::Planned> {
        let (prior, proposed, config) = decode_change::<S>(diags, &change)?;
        let private = decode_private(&change.private);
        let mut replace = Vec::new();
        let planned = match (prior.is_some(), proposed.is_some(), config) {
            (_, false, _) => (None, self.plan_destroy(diags, prior, private, ()).await?),
            // Only the second half of a replacement has private state but no prior state.
            (false, true, Some(config)) if !change.private.is_empty() => {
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
        let EncodedState { state, private } = EncodedState::encode(diags, planned)?;
        let defers = change.config.as_ref().zip(state.as_ref());
        Some(proto::Planned {
            legacy_type_system: defers
                .is_some_and(|(config, planned)| value::defers_configured_value(config, planned)),
            state,
            private,
            requires_replace: replace.into_iter().map(value::path).collect(),
            diagnostics: Vec::new(),
        })
    }

    async fn apply(&self, diags: &mut Diagnostics, change: proto::Change) -> Option<EncodedState> {
        let (prior, planned, config) = decode_change::<S>(diags, &change)?;
        let private = decode_private(&change.private);
        let applied = match (prior.is_some(), planned.is_some()) {
            (_, false) => {
                self.destroy(diags, prior, private, ()).await?;
                return EncodedState::encode(diags, (None::<S>, P::default()));
            }
            (false, true) => self.create(diags, planned, config, private, ()).await?,
            (true, true) => self.update(diags, prior, planned, config, private, ()).await?,
        };
        if applied.0.is_none() {
            return bug(diags, "applied a change but returned no state");
        }
        EncodedState::encode(diags, applied)
    }

    async fn import(&self, diags: &mut Diagnostics, id: String) -> Option<EncodedState> {
        let imported = Resource::import(self, diags, id).await?;
        EncodedState::encode(diags, imported)
    }
}

fn decode_change<S: DeserializeOwned>(
    diags: &mut Diagnostics,
    change: &proto::Change,
) -> Option<(Option<S>, Option<S>, Option<S>)> {
    let mut decode = |value: &Option<DynamicValue>| decode(diags, value.as_ref());
    Some((decode(&change.prior)?, decode(&change.next)?, decode(&change.config)?))
}
