//! Registers each operation once, for both the router and the OpenAPI document.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, on};
use axum::{Json, Router};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};

use super::api_request::ApiRequest;
use super::state::ServerState;
use crate::api::{ErrorBody, IDEMPOTENCY_KEY};
use crate::error::Result;
use crate::format::input::FromInput;

pub struct Api {
    router: Router<Arc<ServerState>>,
    paths: Value,
    schemas: SchemaGenerator,
}

#[must_use = "an operation exists once it has a handler"]
pub struct Operation<'a> {
    api: &'a mut Api,
    method: Method,
    path: String,
    status: StatusCode,
    writes: bool,
    parameters: Vec<Value>,
    description: Value,
}

impl Api {
    pub fn new() -> Self {
        let settings = SchemaSettings::draft2020_12()
            .with(|settings| settings.definitions_path = "/components/schemas".into());
        Self { router: Router::new(), paths: json!({}), schemas: settings.into_generator() }
    }

    /// `route` is a method and a path below `/orgs/{org}`, as in `GET /modules/{module}`.
    pub fn on(&mut self, route: &str, summary: &str) -> Operation<'_> {
        let (method, path) = route.split_once(' ').expect("a method and a path");
        let method: Method = method.parse().expect("a method");
        let path = format!("/orgs/{{org}}{path}");
        let names =
            path.split('/').filter_map(|segment| segment.strip_prefix('{')?.strip_suffix('}'));
        let parameters = names.map(|name| parameter(name, "path", "string")).collect();
        let status = if method == Method::DELETE { StatusCode::NO_CONTENT } else { StatusCode::OK };
        let id = summary.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
        Operation {
            api: self,
            writes: method != Method::GET,
            method,
            path,
            status,
            parameters,
            description: json!({"operationId": id, "summary": summary}),
        }
    }

    pub fn finish(mut self) -> (Router<Arc<ServerState>>, Value) {
        let document = json!({
            "openapi": "3.1.0",
            "info": {"title": "platform-orchestrator", "version": env!("CARGO_PKG_VERSION")},
            "security": [{"token": []}],
            "paths": self.paths,
            "components": {
                "schemas": self.schemas.take_definitions(true),
                "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            },
        });
        (self.router, document)
    }

    fn content<T: JsonSchema>(&mut self) -> Value {
        json!({"application/json": {"schema": self.schemas.subschema_for::<T>()}})
    }
}

fn parameter(name: &str, place: &str, kind: &str) -> Value {
    json!({"name": name, "in": place, "required": place != "query", "schema": {"type": kind}})
}

impl Operation<'_> {
    pub fn creating(self) -> Self {
        Self { status: StatusCode::CREATED, ..self }
    }

    /// For a POST that changes nothing, so that it never queues behind writers.
    pub fn only_reading(self) -> Self {
        Self { writes: false, ..self }
    }

    pub fn keyed(mut self) -> Self {
        self.parameters.push(parameter(IDEMPOTENCY_KEY, "header", "string"));
        self
    }

    pub fn query(mut self, name: &str, kind: &str) -> Self {
        self.parameters.push(parameter(name, "query", kind));
        self
    }

    pub fn paged(self) -> Self {
        self.query("per_page", "integer").query("page", "string")
    }

    /// Lists the values of the `{action}` in the path.
    pub fn actions<T: strum::VariantNames>(mut self) -> Self {
        for action in self.parameters.iter_mut().filter(|parameter| parameter["name"] == "action") {
            action["schema"]["enum"] = T::VARIANTS.into();
        }
        self
    }

    /// For an operation with a request body.
    pub fn accept<B, T, F>(
        mut self,
        handler: impl Fn(ApiRequest, B) -> F + Copy + Send + Sync + 'static,
    ) where
        B: FromInput + JsonSchema + Send + 'static,
        T: Serialize + JsonSchema,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        self.description["requestBody"] =
            json!({"required": true, "content": self.api.content::<B>()});
        self.answer(move |call| async move {
            let body = call.body()?;
            handler(call, body).await
        });
    }

    pub fn answer<T, F>(self, handler: impl Fn(ApiRequest) -> F + Clone + Send + Sync + 'static)
    where
        T: Serialize + JsonSchema,
        F: Future<Output = Result<T>> + Send + 'static,
    {
        let Self { api, method, path, status, writes, parameters, mut description } = self;
        let mut success = json!({"description": status.canonical_reason()});
        if status != StatusCode::NO_CONTENT {
            success["content"] = api.content::<T>();
        }
        description["parameters"] = parameters.into();
        description["responses"] = json!({
            status.as_str(): success,
            "default": {"description": "An error", "content": api.content::<ErrorBody>()},
        });
        api.paths[&path][method.as_str().to_lowercase()] = description;

        let route = path.clone();
        let serve = async move |State(state): State<Arc<ServerState>>, request: Request| {
            let request = ApiRequest::accept(&state, request).await?;
            let subjects = writes.then(|| request.subjects(&route));
            let work = async move {
                let answer = handler(request).await?;
                Ok(if status == StatusCode::NO_CONTENT {
                    status.into_response()
                } else {
                    (status, Json(answer)).into_response()
                })
            };
            state.admission.run(subjects, work).await
        };
        let filter = MethodFilter::try_from(method).expect("a standard method");
        api.router = std::mem::take(&mut api.router).route(&path, on(filter, serve));
    }
}
