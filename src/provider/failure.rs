//! An error on its way to becoming a diagnostic.

use crate::error::Error;

pub type Outcome<T> = Result<T, Failure>;

/// An error, and the attribute to point at.
#[derive(Debug)]
pub struct Failure {
    pub error: Box<Error>,
    pub attribute: Option<&'static str>,
    pub summary: Option<&'static str>,
}

impl Failure {
    pub fn on(attribute: &'static str, error: Error) -> Self {
        Self { attribute: Some(attribute), ..error.into() }
    }

    pub fn titled(self, summary: &'static str) -> Self {
        Self { summary: Some(summary), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self { error: Box::new(error), attribute: None, summary: None }
    }
}

pub trait On<T> {
    fn on(self, attribute: &'static str) -> Outcome<T>;
}

impl<T, E: Into<Error>> On<T> for Result<T, E> {
    fn on(self, attribute: &'static str) -> Outcome<T> {
        self.map_err(|error| Failure::on(attribute, error.into()))
    }
}
