mod catalogue_entry;
mod module_source;
mod module_version;
mod module_versions;
mod pin;
mod resolution;
mod resource_type;
mod version_summary;

use std::marker::PhantomData;
use std::sync::Arc;

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::schema::Schema;
use tf_provider::{DataSource, Diagnostics};

pub use self::catalogue_entry::CatalogueEntry;
pub use self::module_source::ModuleSource;
pub use self::module_version::ModuleVersion;
pub use self::module_versions::ModuleVersions;
pub use self::pin::Pin;
pub use self::resolution::Resolution;
pub use self::resource_type::ResourceType;
use super::context::Context;
use super::report::{Outcome, Report};
use super::session::Session;

/// A data source. `Self` holds its arguments; the answer holds every attribute.
#[async_trait]
pub trait Lookup: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Without the provider's prefix.
    const NAME: &'static str;
    type Answer: Serialize + Send;

    fn schema() -> Schema;
    fn validate(&self, report: &mut Report<'_>);
    async fn read(self, cx: &mut Context<'_>) -> Outcome<Self::Answer>;
}

/// `tf-provider` has one type for what a data source is asked and what it answers.
#[derive(Serialize, serde::Deserialize)]
#[serde(untagged, bound = "")]
pub enum Exchange<L: Lookup> {
    Question(L),
    #[serde(skip_deserializing)]
    Answer(L::Answer),
}

pub struct Served<L>(Arc<Session>, PhantomData<L>);

impl<L> Served<L> {
    pub fn new(session: Arc<Session>) -> Self {
        Self(session, PhantomData)
    }
}

#[async_trait]
impl<L: Lookup> DataSource for Served<L> {
    type State<'a> = Exchange<L>;
    type ProviderMetaState<'a> = ();

    fn schema(&self, _: &mut Diagnostics) -> Option<Schema> {
        Some(L::schema())
    }

    async fn validate<'a>(&self, diags: &mut Diagnostics, config: Exchange<L>) -> Option<()> {
        let Exchange::Question(question) = config else { return None };
        question.validate(&mut Report(diags));
        Some(())
    }

    async fn read<'a>(
        &self,
        diags: &mut Diagnostics,
        config: Exchange<L>,
        (): (),
    ) -> Option<Exchange<L>> {
        let Exchange::Question(question) = config else { return None };
        let mut cx = Context::new(&self.0, diags);
        let answer = question.read(&mut cx).await;
        cx.settle(answer).map(Exchange::Answer)
    }
}
