mod catalogue_entries;
mod catalogue_entry;
mod environment;
mod environment_type;
mod module_provider;
mod module_source;
mod module_tags;
mod module_version;
mod module_versions;
mod pin;
mod project;
mod resolution;
mod resource_type;
mod usage;
mod version_summary;

use std::marker::PhantomData;
use std::sync::Arc;

use async_trait::async_trait;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tf_provider::schema::Schema;
use tf_provider::{DataSource, Diagnostics};

pub use self::catalogue_entries::CatalogueEntriesDataSource;
pub use self::catalogue_entry::CatalogueEntryDataSource;
pub use self::environment::EnvironmentDataSource;
pub use self::environment_type::EnvironmentTypeDataSource;
pub use self::module_provider::ModuleProviderDataSource;
pub use self::module_source::ModuleSourceDataSource;
pub use self::module_tags::ModuleTagsDataSource;
pub use self::module_version::ModuleVersionDataSource;
pub use self::module_versions::ModuleVersionsDataSource;
pub use self::pin::PinDataSource;
pub use self::project::{ProjectDataSource, ProjectsDataSource};
pub use self::resolution::ResolutionDataSource;
pub use self::resource_type::ResourceTypeDataSource;
pub use self::usage::UsageDataSource;
use super::context::Context;
use super::failure::Outcome;
use super::report::Reporter;
use super::session::Session;

/// A data source. `Self` holds its arguments, and `Attributes` the whole result.
#[async_trait]
pub trait ManagedDataSource: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Without the provider's prefix.
    const NAME: &'static str;
    type Attributes: Serialize + Send;

    fn schema() -> Schema;
    fn validate(&self, report: &mut Reporter<'_>);
    async fn read(self, cx: &mut Context<'_>) -> Outcome<Self::Attributes>;
}

/// `tf-provider` has one type for both the arguments and the result of a data source.
#[derive(Serialize, serde::Deserialize)]
#[serde(untagged, bound = "")]
pub enum DataSourceState<L: ManagedDataSource> {
    Arguments(L),
    #[serde(skip_deserializing)]
    Attributes(L::Attributes),
}

pub struct DataSourceAdapter<L>(Arc<Session>, PhantomData<L>);

impl<L> DataSourceAdapter<L> {
    pub fn new(session: Arc<Session>) -> Self {
        Self(session, PhantomData)
    }
}

#[async_trait]
impl<L: ManagedDataSource> DataSource for DataSourceAdapter<L> {
    type State<'a> = DataSourceState<L>;
    type ProviderMetaState<'a> = ();

    fn schema(&self, _: &mut Diagnostics) -> Option<Schema> {
        Some(L::schema())
    }

    async fn validate<'a>(
        &self,
        diags: &mut Diagnostics,
        config: DataSourceState<L>,
    ) -> Option<()> {
        let DataSourceState::Arguments(arguments) = config else { return None };
        arguments.validate(&mut Reporter(diags));
        Some(())
    }

    async fn read<'a>(
        &self,
        diags: &mut Diagnostics,
        config: DataSourceState<L>,
        (): (),
    ) -> Option<DataSourceState<L>> {
        let DataSourceState::Arguments(arguments) = config else { return None };
        let mut cx = Context::new(&self.0, diags);
        let answer = arguments.read(&mut cx).await;
        cx.report_failure(answer).map(DataSourceState::Attributes)
    }
}
