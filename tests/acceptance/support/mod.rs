pub mod browser;
mod http;
pub mod issuer;
pub mod load;
pub mod postgres;
pub mod proxy;
mod sandbox;
pub mod scenario;
mod server;
mod workspace;

pub use http::{Answer, Http};
pub use sandbox::{Output, Sandbox, guide_file, in_project};
pub use server::{Backend, Server};
pub use workspace::Workspace;

/// Runs each listed `fn(Workspace)` under OpenTofu and under Terraform.
macro_rules! under_both_clis {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            #[test]
            fn tofu() {
                super::$test(crate::support::Workspace::new("tofu"));
            }

            #[test]
            fn terraform() {
                super::$test(crate::support::Workspace::new("terraform"));
            }
        }
    )+};
}
