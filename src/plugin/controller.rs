//! go-plugin's own service, through which the CLI asks the provider to exit.

use tokio_util::sync::CancellationToken;
use tonic::{Request, Response};

use super::proto::controller::Empty;
use super::proto::controller::grpc_controller_server::GrpcController;

pub struct Controller(pub CancellationToken);

#[tonic::async_trait]
impl GrpcController for Controller {
    async fn shutdown(&self, _: Request<Empty>) -> Result<Response<Empty>, tonic::Status> {
        self.0.cancel();
        Ok(Response::new(Empty {}))
    }
}
