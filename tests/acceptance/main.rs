//! The two programs as users meet them, with the real OpenTofu and Terraform.

#[macro_use]
mod support;

mod console;
mod estate;
mod guides;
mod octl;
mod provider;
mod release;
mod team;
