//! What can go wrong on a connection, and what to do about it.

use std::error::Error as _;

use crate::error::{Code, Error};

pub enum LinkFailure {
    Driver(tokio_postgres::Error),
    Io(std::io::Error),
}

impl From<tokio_postgres::Error> for LinkFailure {
    fn from(error: tokio_postgres::Error) -> Self {
        Self::Driver(error)
    }
}

impl From<tokio::time::error::Elapsed> for LinkFailure {
    fn from(elapsed: tokio::time::error::Elapsed) -> Self {
        Self::Io(elapsed.into())
    }
}

impl LinkFailure {
    pub fn explain(self, location: &str) -> Error {
        const REACH: &str = "Check that it is running, and the host, port, sslmode and sslrootcert in \
             database_url.";

        let (state, cause) = match &self {
            Self::Io(cause) => ("", cause.to_string()),
            Self::Driver(error) => match (error.as_db_error(), error.source()) {
                (Some(reported), _) => (reported.code().code(), reported.message().to_owned()),
                (None, Some(cause)) => ("", format!("{error}: {cause}")),
                (None, None) => ("", error.to_string()),
            },
        };
        let (code, hint) = match (state, state.get(..2)) {
            _ if cause.starts_with("unsupported startup parameter") => (
                Code::Unavailable,
                "A connection pooler refuses `options`. Leave it out, and choose the schema with \
                 ALTER ROLE … SET search_path.",
            ),
            // A serialisation failure, a deadlock, or a unique or foreign key violation.
            ("40001" | "40P01" | "23505" | "23503", _) => (Code::Contended, "Try again."),
            ("55P03", _) => (
                Code::Unavailable,
                "Another session has held its lock for 30 seconds. Let it finish, then try again.",
            ),
            (_, Some("3F")) => (Code::Unavailable, "Create the schema that search_path names."),
            _ if cause.ends_with("password missing") => (
                Code::Unavailable,
                "Give it in database_url, PGPASSWORD, or a password file that only you can read.",
            ),
            ("42501", _) | (_, Some("28" | "3D")) => (
                Code::Unavailable,
                "Check the user, password and database in database_url. The user must be able to \
                 create tables.",
            ),
            (_, Some("53" | "25")) => (
                Code::Unavailable,
                "Check that the server is writable and has space and connections to spare.",
            ),
            (_, None | Some("08" | "57")) => (Code::Unavailable, REACH),
            _ => (Code::Internal, "Run `octl store check`."),
        };
        Error::new(code, format!("cannot use {location}: {cause}")).hint(hint)
    }
}
