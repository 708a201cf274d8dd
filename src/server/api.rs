//! The router and the OpenAPI document, both made from the declared operations.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, on};
use axum::{Json, Router};
use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::admission::SMALL_BODY_BYTES;
use super::api_request;
use super::state::ServerState;
use crate::api::ErrorBody;
use crate::api::wire::{Description, Route};
use crate::error::Result;
use crate::orchestrator::operations::{self, Operation, OperationList};

struct Api {
    router: Router<Arc<ServerState>>,
    paths: Value,
    schemas: SchemaGenerator,
}

pub fn router_and_document() -> (Router<Arc<ServerState>>, Value) {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut api =
        Api { router: Router::new(), paths: json!({}), schemas: settings.into_generator() };
    operations::add_all(&mut api);
    let document = json!({
        "openapi": "3.1.0",
        "info": {"title": "platform-orchestrator", "version": env!("CARGO_PKG_VERSION")},
        "security": [{"token": []}],
        "paths": api.paths,
        "components": {
            "schemas": api.schemas.take_definitions(true),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    });
    (api.router, document)
}

impl OperationList for Api {
    fn add<O: Operation>(&mut self) {
        let Route { method, path, success, summary } = O::ROUTE;
        let path = format!("/orgs/{{org}}{path}");

        let mut description =
            Description { schemas: &mut self.schemas, parameters: Vec::new(), body: None };
        description.add("org", "path", json!({"type": "string"}));
        O::describe(&mut description);
        let mut answer = json!({"description": success.canonical_reason()});
        if success != StatusCode::NO_CONTENT {
            answer["content"] = description.content::<O::Answer>();
        }
        let error =
            json!({"description": "An error", "content": description.content::<ErrorBody>()});
        let mut entry = json!({
            "operationId": summary.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-"),
            "summary": summary,
            "parameters": description.parameters,
            "responses": {success.as_str(): answer, "default": error},
        });
        if let Some(body) = description.body {
            entry["requestBody"] = body;
        }
        self.paths[&path][method.as_str().to_lowercase()] = entry;

        let method = MethodFilter::try_from(method).expect("a standard method");
        self.router = std::mem::take(&mut self.router).route(&path, on(method, serve::<O>));
    }
}

async fn serve<O: Operation>(
    State(state): State<Arc<ServerState>>,
    request: Request,
) -> Result<Response> {
    let (engine, received) = api_request::accept(&state, request).await?;
    let (wire, _room_for_body) = received.into_wire();
    // Reading a large body would hold up the thread that answers everybody else.
    let operation = if wire.body.len() > SMALL_BODY_BYTES {
        state.admission.run(None, async move { O::from_wire(&wire) }).await?
    } else {
        O::from_wire(&wire)?
    };
    let in_org = |name: String| format!("{} {name}", engine.org());
    let locks = O::WRITES.then(|| operation.locks().into_iter().map(in_org).collect());
    let work = async move {
        let answer = operation.run(&engine)?;
        Ok(match O::ROUTE.success {
            StatusCode::NO_CONTENT => StatusCode::NO_CONTENT.into_response(),
            success => (success, Json(answer)).into_response(),
        })
    };
    state.admission.run(locks, work).await
}
