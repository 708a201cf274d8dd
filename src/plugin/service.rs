//! The gRPC service. A panic, a failure without a diagnostic, or Ctrl-C becomes an error for the CLI.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::BoxFuture;
use tf_provider::Diagnostics;
use tokio_util::sync::CancellationToken;
use tonic::{Request, Response};

use super::proto::controller::Empty;
use super::proto::controller::grpc_controller_server::GrpcController;
use super::proto::{self, Nothing};
use super::resource::EncodedState;
use super::value::{self, bug, fail};
use super::{Registry, schema};

type Reply<T> = Result<Response<T>, tonic::Status>;
type CallResult<T> = (Option<T>, Vec<proto::Diagnostic>);

/// After Ctrl-C, a change under way gets this long to finish and reach the state.
const TIME_TO_FINISH: Duration = Duration::from_secs(10);

pub struct Service {
    registry: Arc<Registry>,
    stop: CancellationToken,
}

impl Service {
    pub fn new(registry: Arc<Registry>) -> Self {
        Self { registry, stop: CancellationToken::new() }
    }

    /// For calls that change nothing, and so can be dropped at once.
    async fn ask<T, F>(&self, call: F) -> CallResult<T>
    where
        T: Send + 'static,
        F: for<'a> FnOnce(&'a Registry, &'a mut Diagnostics) -> BoxFuture<'a, Option<T>>
            + Send
            + 'static,
    {
        self.guard(Duration::ZERO, call).await
    }

    /// No result always comes with an error, so the CLI never mistakes it for success.
    async fn guard<T, F>(&self, patience: Duration, call: F) -> CallResult<T>
    where
        T: Send + 'static,
        F: for<'a> FnOnce(&'a Registry, &'a mut Diagnostics) -> BoxFuture<'a, Option<T>>
            + Send
            + 'static,
    {
        let registry = Arc::clone(&self.registry);
        let mut task = tokio::spawn(async move {
            let mut diags = Diagnostics::default();
            (call(&registry, &mut diags).await, diags)
        });
        let stopped = async {
            self.stop.cancelled().await;
            tokio::time::sleep(patience).await;
        };
        let mut diags = Diagnostics::default();
        let result = tokio::select! {
            biased;
            joined = &mut task => match joined {
                Ok((None, reported)) if reported.errors.is_empty() => bug(&mut diags, "failed without saying why"),
                Ok((result, reported)) => {
                    diags = reported;
                    result
                }
                Err(panic) => bug(&mut diags, &format!("crashed ({panic})")),
            },
            () = stopped => {
                task.abort();
                let detail = "Nothing is half-written. Run the command again: whatever was \
                              completed is adopted.";
                fail(&mut diags, "Interrupted", detail.into())
            }
        };
        (result, value::diagnostics(diags))
    }
}

fn find<'a, T: ?Sized>(
    offered: &'a BTreeMap<String, Box<T>>,
    name: &str,
    diags: &mut Diagnostics,
) -> Option<&'a T> {
    tracing::trace!("call for {name}");
    let found = offered.get(name).map(Box::as_ref);
    found.or_else(|| fail(diags, "Unknown type", format!("This provider has no {name}.")))
}

fn verdict((_, diagnostics): CallResult<()>) -> Response<proto::Verdict> {
    Response::new(proto::Verdict { diagnostics })
}

fn state_answer((stored, diagnostics): CallResult<EncodedState>) -> Response<proto::StateAnswer> {
    let EncodedState { state, private } = stored.unwrap_or_default();
    Response::new(proto::StateAnswer { state, private, diagnostics })
}

fn describe<T: ?Sized, S>(
    offered: &BTreeMap<String, Box<T>>,
    mut schema: impl FnMut(&T) -> Option<S>,
) -> HashMap<String, S> {
    offered.iter().filter_map(|(name, item)| Some((name.clone(), schema(item)?))).collect()
}

impl Registry {
    fn function_schemas(&self, diags: &mut Diagnostics) -> HashMap<String, proto::Function> {
        describe(&self.functions, |function| Some(schema::function(&function.schema(diags)?)))
    }
}

#[tonic::async_trait]
impl proto::provider_server::Provider for Service {
    async fn get_provider_schema(&self, _: Request<Nothing>) -> Reply<proto::Schemas> {
        let (registry, mut diags) = (&self.registry, Diagnostics::default());
        let capabilities = proto::Capabilities {
            plan_destroy: true,
            get_provider_schema_optional: true,
            move_resource_state: true,
        };
        Ok(Response::new(proto::Schemas {
            provider: registry.provider.schema(&mut diags).as_ref().map(schema::schema),
            resources: describe(&registry.resources, |r| {
                Some(schema::schema(&r.schema(&mut diags)?))
            }),
            data_sources: describe(&registry.data_sources, |d| {
                Some(schema::schema(&d.schema(&mut diags)?))
            }),
            functions: registry.function_schemas(&mut diags),
            capabilities: Some(capabilities),
            diagnostics: value::diagnostics(diags),
        }))
    }

    async fn validate_provider_config(
        &self,
        request: Request<proto::ProviderConfig>,
    ) -> Reply<proto::ProviderVerdict> {
        let config = request.into_inner().config;
        let (_, diagnostics) = self.ask(|all, diags| all.provider.validate(diags, config)).await;
        Ok(Response::new(proto::ProviderVerdict { diagnostics }))
    }

    async fn configure_provider(
        &self,
        request: Request<proto::Configure>,
    ) -> Reply<proto::Verdict> {
        let proto::Configure { cli_version, config } = request.into_inner();
        Ok(verdict(self.ask(|all, diags| all.provider.configure(diags, cli_version, config)).await))
    }

    async fn stop_provider(&self, _: Request<Nothing>) -> Reply<Nothing> {
        tracing::info!("stopping: reads end now, and changes under way may finish");
        self.stop.cancel();
        Ok(Response::new(Nothing {}))
    }

    async fn validate_resource_config(
        &self,
        request: Request<proto::TypedConfig>,
    ) -> Reply<proto::Verdict> {
        let proto::TypedConfig { type_name, config } = request.into_inner();
        let validated = self.ask(|all, diags| {
            Box::pin(async move {
                find(&all.resources, &type_name, diags)?.validate(diags, config).await
            })
        });
        Ok(verdict(validated.await))
    }

    async fn upgrade_resource_state(
        &self,
        request: Request<proto::Upgrade>,
    ) -> Reply<proto::StateAnswer> {
        // Not under the guard: the CLI needs this answer even while it stops, to save its state.
        let (request, mut diags) = (request.into_inner(), Diagnostics::default());
        let resource = find(&self.registry.resources, &request.type_name, &mut diags);
        let upgraded = resource.and_then(|resource| resource.upgrade(&mut diags, request));
        Ok(state_answer((upgraded, value::diagnostics(diags))))
    }

    async fn move_resource_state(
        &self,
        request: Request<proto::Move>,
    ) -> Reply<proto::StateAnswer> {
        let request = request.into_inner();
        let moved = self.ask(|all, diags| {
            Box::pin(async move {
                find(&all.resources, &request.type_name, diags)?.moved(diags, request)
            })
        });
        Ok(state_answer(moved.await))
    }

    async fn read_resource(&self, request: Request<proto::Refresh>) -> Reply<proto::StateAnswer> {
        let request = request.into_inner();
        let read = self.ask(|all, diags| {
            Box::pin(async move {
                find(&all.resources, &request.type_name, diags)?.read(diags, request).await
            })
        });
        Ok(state_answer(read.await))
    }

    async fn plan_resource_change(&self, request: Request<proto::Change>) -> Reply<proto::Planned> {
        let change = request.into_inner();
        let planned = self.ask(|all, diags| {
            Box::pin(async move {
                find(&all.resources, &change.type_name, diags)?.plan(diags, change).await
            })
        });
        let (planned, diagnostics) = planned.await;
        Ok(Response::new(proto::Planned { diagnostics, ..planned.unwrap_or_default() }))
    }

    async fn apply_resource_change(
        &self,
        request: Request<proto::Change>,
    ) -> Reply<proto::Applied> {
        let change = request.into_inner();
        let unchanged =
            EncodedState { state: change.prior.clone(), private: change.private.clone() };
        let applied = self.guard(TIME_TO_FINISH, |all, diags| {
            Box::pin(async move {
                find(&all.resources, &change.type_name, diags)?.apply(diags, change).await
            })
        });
        let (applied, diagnostics) = applied.await;
        let EncodedState { state, private } = applied.unwrap_or(unchanged);
        Ok(Response::new(proto::Applied { state, private, diagnostics }))
    }

    async fn import_resource_state(
        &self,
        request: Request<proto::Import>,
    ) -> Reply<proto::Imported> {
        let proto::Import { type_name, id } = request.into_inner();
        let imported = self.ask(|all, diags| {
            Box::pin(async move {
                let EncodedState { state, private } =
                    find(&all.resources, &type_name, diags)?.import(diags, id).await?;
                Some(proto::ImportedResource { type_name, state, private })
            })
        });
        let (imported, diagnostics) = imported.await;
        Ok(Response::new(proto::Imported {
            resources: imported.into_iter().collect(),
            diagnostics,
        }))
    }

    async fn validate_data_resource_config(
        &self,
        request: Request<proto::TypedConfig>,
    ) -> Reply<proto::Verdict> {
        let proto::TypedConfig { type_name, config } = request.into_inner();
        let validated = self.ask(|all, diags| {
            Box::pin(async move {
                find(&all.data_sources, &type_name, diags)?.validate(diags, config).await
            })
        });
        Ok(verdict(validated.await))
    }

    async fn read_data_source(
        &self,
        request: Request<proto::TypedConfig>,
    ) -> Reply<proto::StateAnswer> {
        let proto::TypedConfig { type_name, config } = request.into_inner();
        let read = self.ask(|all, diags| {
            Box::pin(async move {
                find(&all.data_sources, &type_name, diags)?.read(diags, config).await
            })
        });
        let (state, diagnostics) = read.await;
        Ok(Response::new(proto::StateAnswer { state, diagnostics, private: Vec::new() }))
    }

    async fn get_functions(&self, _: Request<Nothing>) -> Reply<proto::Functions> {
        let mut diags = Diagnostics::default();
        let functions = self.registry.function_schemas(&mut diags);
        Ok(Response::new(proto::Functions { functions, diagnostics: value::diagnostics(diags) }))
    }

    async fn call_function(&self, request: Request<proto::Call>) -> Reply<proto::Returned> {
        let proto::Call { name, arguments } = request.into_inner();
        let called = self.ask(|all, diags| {
            Box::pin(
                async move { find(&all.functions, &name, diags)?.call(diags, arguments).await },
            )
        });
        let (result, diagnostics) = called.await;
        // A function has one error and no summary. `tf-provider` names the argument by an index.
        let error = diagnostics.into_iter().next().filter(|_| result.is_none()).map(|diagnostic| {
            let step =
                diagnostic.attribute.and_then(|path| path.steps.into_iter().next()?.selector);
            let argument = match step {
                Some(proto::step::Selector::Index(index)) => Some(index),
                _ => None,
            };
            proto::CallError { text: diagnostic.detail, argument }
        });
        Ok(Response::new(proto::Returned { result, error }))
    }
}

pub struct Controller(pub CancellationToken);

#[tonic::async_trait]
impl GrpcController for Controller {
    async fn shutdown(&self, _: Request<Empty>) -> Reply<Empty> {
        self.0.cancel();
        Ok(Response::new(Empty {}))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn service() -> Service {
        Service::new(Arc::new(crate::provider::registry()))
    }

    #[tokio::test]
    async fn a_panic_or_a_silent_failure_becomes_a_diagnostic() {
        let service = service();
        let (_, crashed) = service.ask::<(), _>(|_, _| Box::pin(async { panic!("boom") })).await;
        assert!(
            crashed[0].detail.contains("boom") && crashed[0].detail.contains("bug in the provider")
        );
        let (_, silent) = service.ask::<(), _>(|_, _| Box::pin(async { None })).await;
        assert!(silent[0].detail.contains("without saying why"));
        assert_eq!(service.ask(|_, _| Box::pin(async { Some(1) })).await, (Some(1), vec![]));
    }

    #[tokio::test]
    async fn a_stop_ends_reads_but_lets_changes_finish() {
        let service = service();
        service.stop.cancel();
        let (_, read) = service.ask::<(), _>(|_, _| Box::pin(std::future::pending())).await;
        assert_eq!(read[0].summary, "Interrupted");
        let change = service.guard(TIME_TO_FINISH, |_, _| {
            Box::pin(async {
                tokio::time::sleep(Duration::from_millis(20)).await;
                Some(())
            })
        });
        assert_eq!(change.await, (Some(()), vec![]));
    }
}
