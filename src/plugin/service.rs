//! The gRPC service: each call of the protocol, routed to what the provider offers.

use std::collections::{BTreeMap, HashMap};

use futures_util::stream::{self, BoxStream};
use tf_provider::Diagnostics;
use tonic::{Request, Response};

use super::calls::{Service, TIME_TO_FINISH};
use super::proto::*;
use super::resource::EncodedState;
use super::value::{self, fail};
use super::{Registry, schema};

type Reply<T> = Result<Response<T>, tonic::Status>;

fn find<'a, T: ?Sized>(
    offered: &'a BTreeMap<String, Box<T>>,
    name: &str,
    diags: &mut Diagnostics,
) -> Option<&'a T> {
    tracing::trace!("call for {name}");
    let found = offered.get(name).map(Box::as_ref);
    found.or_else(|| fail(diags, "Unknown type", format!("This provider has no {name}.")))
}

fn describe<T: ?Sized, S>(
    offered: &BTreeMap<String, Box<T>>,
    mut schema: impl FnMut(&T) -> Option<S>,
) -> HashMap<String, S> {
    offered.iter().filter_map(|(name, item)| Some((name.clone(), schema(item)?))).collect()
}

impl Registry {
    fn function_schemas(&self, diags: &mut Diagnostics) -> HashMap<String, Function> {
        describe(&self.functions, |function| Some(schema::function(&function.schema(diags)?)))
    }
}

#[tonic::async_trait]
impl provider_server::Provider for Service {
    async fn get_provider_schema(
        &self,
        _: Request<get_provider_schema::Request>,
    ) -> Reply<get_provider_schema::Response> {
        let (registry, mut diags) = (&self.registry, Diagnostics::default());
        let capabilities = ServerCapabilities {
            plan_destroy: true,
            get_provider_schema_optional: true,
            move_resource_state: true,
        };
        Ok(Response::new(get_provider_schema::Response {
            provider: registry.provider.schema(&mut diags).as_ref().map(schema::schema),
            resource_schemas: describe(&registry.resources, |it| {
                Some(schema::schema(&it.schema(&mut diags)?))
            }),
            data_source_schemas: describe(&registry.data_sources, |it| {
                Some(schema::schema(&it.schema(&mut diags)?))
            }),
            list_resource_schemas: describe(&registry.lists, |it| {
                Some(schema::schema(&it.schema()))
            }),
            functions: registry.function_schemas(&mut diags),
            server_capabilities: Some(capabilities),
            diagnostics: value::diagnostics(diags),
        }))
    }

    async fn get_resource_identity_schemas(
        &self,
        _: Request<get_resource_identity_schemas::Request>,
    ) -> Reply<get_resource_identity_schemas::Response> {
        let identity_schemas = describe(&self.registry.resources, |resource| {
            Some(resource.identity()?.schema(&resource.schema(&mut Diagnostics::default())?))
        });
        Ok(Response::new(get_resource_identity_schemas::Response { identity_schemas }))
    }

    async fn validate_provider_config(
        &self,
        request: Request<validate_provider_config::Request>,
    ) -> Reply<validate_provider_config::Response> {
        let config = request.into_inner().config;
        let (_, diagnostics) = self.ask(|all, diags| all.provider.validate(diags, config)).await;
        Ok(Response::new(validate_provider_config::Response { diagnostics }))
    }

    async fn configure_provider(
        &self,
        request: Request<configure_provider::Request>,
    ) -> Reply<configure_provider::Response> {
        let configure_provider::Request { terraform_version, config } = request.into_inner();
        let (_, diagnostics) =
            self.ask(|all, diags| all.provider.configure(diags, terraform_version, config)).await;
        Ok(Response::new(configure_provider::Response { diagnostics }))
    }

    async fn stop_provider(
        &self,
        _: Request<stop_provider::Request>,
    ) -> Reply<stop_provider::Response> {
        tracing::info!("stopping: reads end now, and changes under way may finish");
        self.stop.cancel();
        Ok(Response::new(stop_provider::Response {}))
    }

    async fn validate_resource_config(
        &self,
        request: Request<validate_resource_config::Request>,
    ) -> Reply<validate_resource_config::Response> {
        let request = request.into_inner();
        let (_, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.resources, &request.type_name, diags)?
                        .validate(diags, request.config)
                        .await
                })
            })
            .await;
        Ok(Response::new(validate_resource_config::Response { diagnostics }))
    }

    async fn upgrade_resource_state(
        &self,
        request: Request<upgrade_resource_state::Request>,
    ) -> Reply<upgrade_resource_state::Response> {
        // Not through `ask`: the CLI needs this answer even while it stops, to save its state.
        let (request, mut diags) = (request.into_inner(), Diagnostics::default());
        let resource = find(&self.registry.resources, &request.type_name, &mut diags);
        let upgraded_state = resource.and_then(|resource| resource.upgrade(&mut diags, request));
        Ok(Response::new(upgrade_resource_state::Response {
            upgraded_state,
            diagnostics: value::diagnostics(diags),
        }))
    }

    /// Every identity is at version 0, so there is nothing to change.
    async fn upgrade_resource_identity(
        &self,
        request: Request<upgrade_resource_identity::Request>,
    ) -> Reply<upgrade_resource_identity::Response> {
        let json = request.into_inner().raw_identity.unwrap_or_default().json;
        let identity_data = Some(DynamicValue { json, msgpack: Vec::new() });
        Ok(Response::new(upgrade_resource_identity::Response {
            upgraded_identity: Some(ResourceIdentityData { identity_data }),
        }))
    }

    async fn move_resource_state(
        &self,
        request: Request<move_resource_state::Request>,
    ) -> Reply<move_resource_state::Response> {
        let request = request.into_inner();
        let (result, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.resources, &request.target_type_name, diags)?.moved(diags, request)
                })
            })
            .await;
        let EncodedState { state, private, identity } = result.unwrap_or_default();
        Ok(Response::new(move_resource_state::Response {
            target_state: state,
            target_private: private,
            target_identity: identity,
            diagnostics,
        }))
    }

    async fn read_resource(
        &self,
        request: Request<read_resource::Request>,
    ) -> Reply<read_resource::Response> {
        let request = request.into_inner();
        let (result, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.resources, &request.type_name, diags)?.read(diags, request).await
                })
            })
            .await;
        let EncodedState { state, private, identity } = result.unwrap_or_default();
        Ok(Response::new(read_resource::Response {
            new_state: state,
            private,
            new_identity: identity,
            diagnostics,
        }))
    }

    async fn plan_resource_change(
        &self,
        request: Request<plan_resource_change::Request>,
    ) -> Reply<plan_resource_change::Response> {
        let request = request.into_inner();
        let (result, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.resources, &request.type_name, diags)?.plan(diags, request).await
                })
            })
            .await;
        Ok(Response::new(plan_resource_change::Response {
            diagnostics,
            ..result.unwrap_or_default()
        }))
    }

    async fn apply_resource_change(
        &self,
        request: Request<apply_resource_change::Request>,
    ) -> Reply<apply_resource_change::Response> {
        let request = request.into_inner();
        let unchanged = EncodedState {
            state: request.prior_state.clone(),
            private: request.planned_private.clone(),
            identity: request.planned_identity.clone(),
        };
        let (result, diagnostics) = self
            .guard(TIME_TO_FINISH, |all, diags| {
                Box::pin(async move {
                    find(&all.resources, &request.type_name, diags)?.apply(diags, request).await
                })
            })
            .await;
        let EncodedState { state, private, identity } = result.unwrap_or(unchanged);
        Ok(Response::new(apply_resource_change::Response {
            new_state: state,
            private,
            new_identity: identity,
            diagnostics,
        }))
    }

    async fn import_resource_state(
        &self,
        request: Request<import_resource_state::Request>,
    ) -> Reply<import_resource_state::Response> {
        let type_name = request.get_ref().type_name.clone();
        let request = request.into_inner();
        let (result, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.resources, &request.type_name, diags)?.import(diags, request).await
                })
            })
            .await;
        let imported = result.map(|EncodedState { state, private, identity }| {
            import_resource_state::ImportedResource { type_name, state, private, identity }
        });
        Ok(Response::new(import_resource_state::Response {
            imported_resources: imported.into_iter().collect(),
            diagnostics,
        }))
    }

    async fn validate_data_resource_config(
        &self,
        request: Request<validate_data_resource_config::Request>,
    ) -> Reply<validate_data_resource_config::Response> {
        let request = request.into_inner();
        let (_, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.data_sources, &request.type_name, diags)?
                        .validate(diags, request.config)
                        .await
                })
            })
            .await;
        Ok(Response::new(validate_data_resource_config::Response { diagnostics }))
    }

    async fn read_data_source(
        &self,
        request: Request<read_data_source::Request>,
    ) -> Reply<read_data_source::Response> {
        let request = request.into_inner();
        let (state, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.data_sources, &request.type_name, diags)?
                        .read(diags, request.config)
                        .await
                })
            })
            .await;
        Ok(Response::new(read_data_source::Response { state, diagnostics }))
    }

    async fn validate_list_resource_config(
        &self,
        request: Request<validate_list_resource_config::Request>,
    ) -> Reply<validate_list_resource_config::Response> {
        let request = request.into_inner();
        let (_, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.lists, &request.type_name, diags)?.validate(diags, request.config)
                })
            })
            .await;
        Ok(Response::new(validate_list_resource_config::Response { diagnostics }))
    }

    type ListResourceStream = BoxStream<'static, Result<list_resource::Event, tonic::Status>>;

    async fn list_resource(
        &self,
        request: Request<list_resource::Request>,
    ) -> Reply<Self::ListResourceStream> {
        let request = request.into_inner();
        let (result, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.lists, &request.type_name, diags)?.list(diags, request).await
                })
            })
            .await;
        let mut events = result.unwrap_or_default();
        // Diagnostics can only travel in an event.
        match events.last_mut() {
            Some(last) => last.diagnostic = diagnostics,
            None if diagnostics.is_empty() => {}
            None => {
                events.push(list_resource::Event { diagnostic: diagnostics, ..Default::default() })
            }
        }
        Ok(Response::new(Box::pin(stream::iter(events.into_iter().map(Ok)))))
    }

    async fn get_functions(
        &self,
        _: Request<get_functions::Request>,
    ) -> Reply<get_functions::Response> {
        let mut diags = Diagnostics::default();
        let functions = self.registry.function_schemas(&mut diags);
        Ok(Response::new(get_functions::Response {
            functions,
            diagnostics: value::diagnostics(diags),
        }))
    }

    async fn call_function(
        &self,
        request: Request<call_function::Request>,
    ) -> Reply<call_function::Response> {
        let request = request.into_inner();
        let (result, diagnostics) = self
            .ask(|all, diags| {
                Box::pin(async move {
                    find(&all.functions, &request.name, diags)?.call(diags, request.arguments).await
                })
            })
            .await;
        // A function has one error and no summary. `tf-provider` names the argument by an index.
        let error = diagnostics.into_iter().next().filter(|_| result.is_none()).map(|diagnostic| {
            let step =
                diagnostic.attribute.and_then(|path| path.steps.into_iter().next()?.selector);
            let function_argument = match step {
                Some(attribute_path::step::Selector::ElementKeyInt(index)) => Some(index),
                _ => None,
            };
            FunctionError { text: diagnostic.detail, function_argument }
        });
        Ok(Response::new(call_function::Response { result, error }))
    }
}
