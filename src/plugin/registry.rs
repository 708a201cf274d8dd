//! Everything that a provider offers, by name and with its types erased.
//!
//! `tf-provider` has traits for this, but they mention a type that it does not export.

use std::collections::BTreeMap;

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::schema::{FunctionSchema, Schema};
use tf_provider::{DataSource, Diagnostics, Function, Provider};

use super::list::AnyListResource;
use super::proto::DynamicValue;
use super::resource::{AnyResource, ResourceExt};
use super::value::{bug, decode, encode};

pub struct Registry {
    pub provider: Box<dyn AnyProvider>,
    pub resources: BTreeMap<String, Box<dyn AnyResource>>,
    pub data_sources: BTreeMap<String, Box<dyn AnyDataSource>>,
    pub lists: BTreeMap<String, Box<dyn AnyListResource>>,
    pub functions: BTreeMap<String, Box<dyn AnyFunction>>,
}

impl Registry {
    pub fn new(provider: impl AnyProvider + 'static) -> Self {
        Self {
            provider: Box::new(provider),
            resources: BTreeMap::new(),
            data_sources: BTreeMap::new(),
            lists: BTreeMap::new(),
            functions: BTreeMap::new(),
        }
    }

    pub fn resource(
        mut self,
        name: String,
        resource: impl ResourceExt + AnyResource + 'static,
    ) -> Self {
        self.resources.insert(name, Box::new(resource));
        self
    }

    pub fn data_source(mut self, name: String, source: impl AnyDataSource + 'static) -> Self {
        self.data_sources.insert(name, Box::new(source));
        self
    }

    pub fn list(mut self, name: String, list: impl AnyListResource + 'static) -> Self {
        self.lists.insert(name, Box::new(list));
        self
    }

    pub fn function(mut self, name: &str, function: impl AnyFunction + 'static) -> Self {
        self.functions.insert(name.to_owned(), Box::new(function));
        self
    }
}

#[async_trait]
pub trait AnyProvider: Send + Sync {
    fn schema(&self, diags: &mut Diagnostics) -> Option<Schema>;
    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()>;
    async fn configure(
        &self,
        diags: &mut Diagnostics,
        cli_version: String,
        config: Option<DynamicValue>,
    ) -> Option<()>;
}

#[async_trait]
impl<P, C> AnyProvider for P
where
    P: for<'a> Provider<Config<'a> = C>,
    C: DeserializeOwned + Send,
{
    fn schema(&self, diags: &mut Diagnostics) -> Option<Schema> {
        Provider::schema(self, diags)
    }

    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()> {
        let config = decode(diags, config.as_ref())?;
        Provider::validate(self, diags, config).await
    }

    async fn configure(
        &self,
        diags: &mut Diagnostics,
        cli_version: String,
        config: Option<DynamicValue>,
    ) -> Option<()> {
        let config = decode(diags, config.as_ref())?;
        Provider::configure(self, diags, cli_version, config).await
    }
}

#[async_trait]
pub trait AnyDataSource: Send + Sync {
    fn schema(&self, diags: &mut Diagnostics) -> Option<Schema>;
    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()>;
    async fn read(
        &self,
        diags: &mut Diagnostics,
        config: Option<DynamicValue>,
    ) -> Option<DynamicValue>;
}

#[async_trait]
impl<D, S> AnyDataSource for D
where
    D: for<'a> DataSource<State<'a> = S, ProviderMetaState<'a> = ()>,
    S: Serialize + DeserializeOwned + Send,
{
    fn schema(&self, diags: &mut Diagnostics) -> Option<Schema> {
        DataSource::schema(self, diags)
    }

    async fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()> {
        let config = decode(diags, config.as_ref())?;
        DataSource::validate(self, diags, config).await
    }

    async fn read(
        &self,
        diags: &mut Diagnostics,
        config: Option<DynamicValue>,
    ) -> Option<DynamicValue> {
        let config = decode(diags, config.as_ref())?;
        let state = DataSource::read(self, diags, config, ()).await?;
        encode(diags, &state)
    }
}

#[async_trait]
pub trait AnyFunction: Send + Sync {
    fn schema(&self, diags: &mut Diagnostics) -> Option<FunctionSchema>;
    async fn call(
        &self,
        diags: &mut Diagnostics,
        arguments: Vec<DynamicValue>,
    ) -> Option<DynamicValue>;
}

#[async_trait]
impl<F, I, O> AnyFunction for F
where
    F: for<'a> Function<Input<'a> = I, Output<'a> = O>,
    I: DeserializeOwned + Send,
    O: Serialize + Send,
{
    fn schema(&self, diags: &mut Diagnostics) -> Option<FunctionSchema> {
        Function::schema(self, diags)
    }

    async fn call(
        &self,
        diags: &mut Diagnostics,
        arguments: Vec<DynamicValue>,
    ) -> Option<DynamicValue> {
        let arguments = arguments.iter().map(|argument| decode(diags, Some(argument)));
        let arguments = serde_json::Value::Array(arguments.collect::<Option<_>>()?);
        let input = serde_json::from_value(arguments).ok();
        let input = input.or_else(|| bug(diags, "could not decode a function's arguments"))?;
        let output = Function::call(self, diags, input).await?;
        encode(diags, &output)
    }
}
