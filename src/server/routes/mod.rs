//! Every operation of the API. Permissions are the engine's business.

mod environments;
mod releases;

use super::operations::Api;

pub fn all() -> Api {
    let mut api = Api::new();
    releases::add(&mut api);
    environments::add(&mut api);
    api
}
