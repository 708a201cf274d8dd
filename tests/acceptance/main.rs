//! The two programs as users meet them, with the real OpenTofu and Terraform.

#[macro_use]
mod support;

mod compatibility;
mod console;
mod estate;
mod faults;
mod guides;
mod hostile;
mod incident;
mod limits;
mod octl;
mod provider;
mod registry;
mod release;
mod sign_in;
mod team;
