//! A token that is limited to some modules, on every route. The oracle is every row of the store.

use rusqlite::types::Value as SqlValue;

use super::operations::{LEARNT, operations};
use super::{TestApi, documented};
use crate::domain::access::{Grant, Permission, PermissionKind};

/// But for those of tokens, whose use is noted.
fn all_rows(api: &TestApi) -> Vec<Vec<SqlValue>> {
    let database = rusqlite::Connection::open(api.0.dir.path().join("store.db")).unwrap();
    let rows = |sql: &str| -> Vec<Vec<SqlValue>> {
        let mut statement = database.prepare(sql).unwrap();
        let width = statement.column_count();
        let found = statement.query_map([], |row| (0..width).map(|index| row.get(index)).collect());
        found.unwrap().map(Result::unwrap).collect()
    };
    let mut all = Vec::new();
    for table in rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'tokens'") {
        let SqlValue::Text(name) = &table[0] else { panic!("{table:?}") };
        all.extend(rows(&format!("SELECT * FROM {name}")));
    }
    all
}

#[tokio::test(flavor = "multi_thread")]
async fn no_operation_changes_another_module() {
    // They write nothing, although they ask for a permission to change something.
    const HARMLESS: [&str; 2] = ["POST /packages", "POST /module-version-pins/bulk-preview"];

    let api = TestApi::start();
    let limited_to = |name, globs: &[&str]| {
        let modules = globs.iter().map(|it| it.parse().unwrap()).collect();
        api.0.token_with("acme", name, Grant { modules, ..Grant::of([Permission::All]) })
    };
    let (outsider, owner) = (
        limited_to("outsider", &["ne", "net-*", "?"]),
        limited_to("owner", &["n*", "dns", "spare"]),
    );
    let (admin, document) = (api.token("acme", ["*"]), crate::server::api::router_and_document().1);
    let (mut known, mut refused) =
        (Vec::<(&str, String)>::new(), std::collections::BTreeSet::new());
    for (route, needed, _, body) in operations() {
        let fill =
            |text: String| known.iter().fold(text, |text, (name, value)| text.replace(name, value));
        let (route, body) = (&*fill(route.into()), fill(body.to_string()).parse().unwrap());
        let kinds: Vec<_> =
            needed.split_whitespace().map(|it| it.parse::<Permission>().unwrap().kind()).collect();

        let before = all_rows(&api);
        let (status, answer) = api.call(route, &outsider, &body).await;
        assert!(all_rows(&api) == before, "{route} has changed the store");
        if kinds.iter().any(|it| *it != PermissionKind::Reads) && !HARMLESS.contains(&route) {
            assert!(matches!(status, 403 | 409), "{route}: {answer}");
            refused.insert(documented(&document, route));
        } else if route.starts_with("GET") {
            assert_ne!(status, 403, "{route}: it still reads them");
        }

        let entitled = if kinds.contains(&PermissionKind::ChangesAll) { &admin } else { &owner };
        let (status, answer) = api.call(route, entitled, &body).await;
        assert_ne!(status, 403, "{route}: {answer}");
        let learnt = LEARNT.iter().filter(|(_, source, _)| *source == route);
        known
            .extend(learnt.map(|(name, _, field)| (*name, answer[field].as_str().unwrap().into())));
    }
    assert!(refused.len() >= 35, "{}", refused.len());
}
