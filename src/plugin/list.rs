//! List resources, which `terraform query` uses to find what could be imported.

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::Diagnostics;
use tf_provider::schema::Schema;

use super::identity::Identity;
use super::proto::{DynamicValue, list_resource};
use super::value::{decode, encode};

#[async_trait]
pub trait ListResource: Send + Sync {
    type Filter: DeserializeOwned + Send;
    type Object: Serialize + Send;
    const IDENTITY: Option<Identity>;

    fn schema(&self) -> Schema;
    fn validate(&self, diags: &mut Diagnostics, filter: &Self::Filter);
    /// At most `limit` objects, each with a name for people.
    async fn list(
        &self,
        diags: &mut Diagnostics,
        filter: Self::Filter,
        limit: usize,
    ) -> Option<Vec<(String, Self::Object)>>;
}

#[async_trait]
pub trait AnyListResource: Send + Sync {
    fn schema(&self) -> Schema;
    fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()>;
    async fn list(
        &self,
        diags: &mut Diagnostics,
        request: list_resource::Request,
    ) -> Option<Vec<list_resource::Event>>;
}

#[async_trait]
impl<L: ListResource> AnyListResource for L {
    fn schema(&self) -> Schema {
        ListResource::schema(self)
    }

    fn validate(&self, diags: &mut Diagnostics, config: Option<DynamicValue>) -> Option<()> {
        if let Some(filter) = decode(diags, config.as_ref())? {
            ListResource::validate(self, diags, &filter);
        }
        Some(())
    }

    async fn list(
        &self,
        diags: &mut Diagnostics,
        request: list_resource::Request,
    ) -> Option<Vec<list_resource::Event>> {
        let filter = decode(diags, request.config.as_ref())?;
        let limit = request.limit.try_into().ok().filter(|&limit| limit > 0).unwrap_or(usize::MAX);
        let found = ListResource::list(self, diags, filter, limit).await?;
        let event = |(display_name, object)| {
            let state = encode(diags, &object)?;
            Some(list_resource::Event {
                identity: L::IDENTITY?.within(&state),
                display_name,
                resource_object: request.include_resource_object.then_some(state),
                diagnostic: Vec::new(),
            })
        };
        found.into_iter().map(event).collect()
    }
}
