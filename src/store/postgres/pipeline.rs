//! Several statements in one round trip, prepared where that is safe.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::time::timeout;
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{Client, Error, Row, Statement};

use super::failure::LinkFailure;
use super::pooler;
use crate::store::cell::Cell;

/// A command that ends sooner would only pay for preparing.
const TRANSACTIONS_BEFORE_PREPARING: u32 = 10;
/// A plan is made for the size that its tables have, and these grow.
const PLAN_LIFETIME: Duration = Duration::from_secs(30);
/// Statements with more are lists of any length, which are seldom seen twice.
const MOST_PREPARED_PARAMETERS: usize = 20;
/// A plan that was made for an empty table would otherwise go on reading all of it.
const PLANNING: &str = "SET enable_seqscan = off; SET jit = off";

pub enum PostgresRequest {
    /// Any number of statements, without parameters or rows.
    Script(String),
    Statement(String, Vec<Cell>),
}

pub type Rows = Vec<Vec<Cell>>;

/// Through a pooler a connection has none, as the next transaction may run on another backend.
#[derive(Default)]
pub struct PreparedStatements {
    transactions: u32,
    /// `None` while nothing may be prepared.
    since: Option<Instant>,
    by_sql: HashMap<String, Statement>,
}

impl PreparedStatements {
    /// Call it between transactions. Returns whether [`Self::start`] is due.
    pub fn count_transaction(&mut self) -> bool {
        if self.since.is_some_and(|it| it.elapsed() > PLAN_LIFETIME) {
            self.since = Some(Instant::now());
            self.by_sql.clear();
        }
        self.transactions = self.transactions.saturating_add(1);
        self.transactions == TRANSACTIONS_BEFORE_PREPARING
    }

    pub async fn start(&mut self, client: &Client) -> Result<(), LinkFailure> {
        if pooler::is_direct(client).await? {
            client.batch_execute(PLANNING).await?;
            self.since = Some(Instant::now());
        }
        Ok(())
    }

    async fn of(
        &mut self,
        client: &Client,
        request: &PostgresRequest,
    ) -> Result<Option<Statement>, Error> {
        let PostgresRequest::Statement(sql, params) = request else { return Ok(None) };
        if self.since.is_none() || params.len() > MOST_PREPARED_PARAMETERS {
            return Ok(None);
        }
        let types: Vec<_> = params.iter().map(|it| typed(it).1).collect();
        if let Some(known) = self.by_sql.get(sql).filter(|it| it.params() == types) {
            return Ok(Some(known.clone()));
        }
        let statement = client.prepare_typed(sql, &types).await?;
        self.by_sql.insert(sql.clone(), statement.clone());
        Ok(Some(statement))
    }

    /// Sends all before it waits for any. Returns the rows of the last, or the first error.
    /// `patience` is for each statement to be prepared, and for the first answer.
    pub async fn run(
        &mut self,
        client: &Client,
        requests: &[PostgresRequest],
        patience: Duration,
    ) -> Result<Rows, LinkFailure> {
        let mut statements = Vec::new();
        for request in requests {
            statements.push(timeout(patience, self.of(client, request)).await??);
        }
        let mut answers = Vec::new();
        for (request, statement) in requests.iter().zip(&statements) {
            // The first poll sends it. If that fails, a commit must not follow.
            let mut answer = Box::pin(send(client, request, statement.as_ref()));
            answers.push(match answer.as_mut().now_or_never() {
                Some(early) => std::future::ready(Ok(early?)).left_future(),
                None => answer.right_future(),
            });
        }
        let mut rows = Vec::new();
        for (index, answer) in answers.into_iter().enumerate() {
            rows = if index == 0 { timeout(patience, answer).await?? } else { answer.await? };
        }
        Ok(rows.iter().map(cells).collect::<Result<_, _>>()?)
    }
}

async fn send(
    client: &Client,
    request: &PostgresRequest,
    prepared: Option<&Statement>,
) -> Result<Vec<Row>, Error> {
    match (request, prepared) {
        (PostgresRequest::Script(sql), _) => client.batch_execute(sql).await.map(|()| Vec::new()),
        (PostgresRequest::Statement(_, params), Some(statement)) => {
            client.query(statement, &params.iter().map(|it| typed(it).0).collect::<Vec<_>>()).await
        }
        // Unnamed, it leaves nothing on the session for a pooler to mix up.
        (PostgresRequest::Statement(sql, params), None) => {
            client.query_typed(sql, &params.iter().map(typed).collect::<Vec<_>>()).await
        }
    }
}

fn typed(cell: &Cell) -> (&(dyn ToSql + Sync), Type) {
    match cell {
        Cell::Null => (&None::<&str>, Type::TEXT),
        Cell::Integer(number) => (number, Type::INT8),
        Cell::Text(text) => (text, Type::TEXT),
        Cell::Bytes(bytes) => (bytes, Type::BYTEA),
    }
}

fn cells(row: &Row) -> Result<Vec<Cell>, Error> {
    let cell = |(index, column): (usize, &tokio_postgres::Column)| {
        let cell = match *column.type_() {
            Type::INT8 => row.try_get::<_, Option<_>>(index)?.map(Cell::Integer),
            Type::BYTEA => row.try_get::<_, Option<_>>(index)?.map(Cell::Bytes),
            Type::VOID => None,
            _ => row.try_get::<_, Option<_>>(index)?.map(Cell::Text),
        };
        Ok(cell.unwrap_or(Cell::Null))
    };
    row.columns().iter().enumerate().map(cell).collect()
}
