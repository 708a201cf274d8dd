//! What no well-behaved browser would send, and what a page must never give away.

use reqwest::Method;
use serde_json::json;

use super::Site;
use crate::support::{Answer, Http};

const PROMOTE: &str = "/modules/network/versions/1.3.0/actions/promote";

struct Client<'a> {
    site: &'a Site,
    http: Http,
    cookie: String,
}

impl<'a> Client<'a> {
    fn new(site: &'a Site, name: &str, permissions: &str) -> Self {
        Self::with_token(site, &site.token(name, permissions))
    }

    fn with_token(site: &'a Site, token: &str) -> Self {
        let http = Http::new();
        let signed_in =
            http.send(http.request(Method::POST, &site.at("/sign-in")).form(&[("token", token)]));
        let cookie =
            format!("other=é; {}", signed_in.header("set-cookie").split(';').next().unwrap());
        assert!(!cookie.contains(token));
        Self { site, http, cookie }
    }

    fn request(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        self.http.request(method, &self.site.at(path)).header("Cookie", self.cookie.as_bytes())
    }

    fn get(&self, path: &str) -> Answer {
        let answer = self.http.send(self.request(Method::GET, path));
        // A form first gets an address of its own.
        if answer.header("location").contains("form=") {
            self.get(answer.header("location"))
        } else {
            answer
        }
    }

    fn post(&self, path: &str, headers: &[(&str, &str)], form: &[(&str, &str)]) -> Answer {
        let request = self.request(Method::POST, path).form(form);
        self.http.send(headers.iter().fold(request, |it, (name, value)| it.header(*name, *value)))
    }

    fn hidden(&self, path: &str, name: &str) -> String {
        let page = self.get(path).body;
        let (_, rest) = page.split_once(&format!("name=\"{name}\" value=\"")).expect(&page);
        rest.split('"').next().unwrap().to_owned()
    }
}

#[test]
fn forms_need_their_token_and_our_origin_and_run_once() {
    let site = Site::new();
    let (me, other) = (Client::new(&site, "me", "*"), Client::new(&site, "other", "*"));
    let [token, key, outline] =
        ["form_token", "key", "outline"].map(|name| me.hidden(PROMOTE, name));
    let send = |token: &str, reason: &str, headers: &[(&str, &str)]| {
        let form = [
            ("form_token", token),
            ("key", &key),
            ("revision", "1"),
            ("Default", "1.2.1"),
            ("outline", &outline),
            ("reason", reason),
        ];
        me.post(PROMOTE, headers, &form)
    };
    let events = || {
        site.operator.sh("octl get module-version-history network 1.3.0 -o json | jq length").text()
    };
    for refused in [
        send("", "go", &[]),
        send(&other.hidden("/", "form_token"), "go", &[]),
        send(&token, "go", &[("Origin", "http://127.0.0.1:1")]),
        send(&token, "go", &[("Sec-Fetch-Site", "same-site")]),
        me.post("/sign-out", &[], &[]),
    ] {
        assert_eq!(refused.status, 403);
    }
    assert!(send(&token, " ", &[]).body.contains("reason: must not be blank"));
    assert_eq!(events(), "1");

    for _ in 0..2 {
        let answer = send(&token, "go", &[("Origin", &site.server.url)]);
        assert!(me.get(answer.header("location")).body.contains("The version was promoted"));
        assert!(!other.get(answer.header("location")).body.contains("The version was promoted"));
    }
    let edited = send(&token, "second thoughts", &[]);
    assert!(edited.status == 409 && edited.body.contains("second thoughts</textarea>"));
    assert!(!edited.body.contains(&key) && !edited.body.contains(">Promote</button>"));
    assert_eq!(events(), "2");
}

#[test]
fn the_session_is_a_guarded_cookie_that_ends_with_its_token() {
    let site = Site::new();
    let (me, token) = (Client::new(&site, "me", "*"), site.token("new", "*"));
    let sign_in =
        |next, headers: &[_]| me.post("/sign-in", headers, &[("token", &token), ("next", next)]);
    let answer = sign_in("/adoption?q=a", &[]);
    assert_eq!(answer.header("location"), "/adoption?q=a");
    assert!(answer.header("set-cookie").ends_with("; HttpOnly; SameSite=Lax; Path=/"));
    let proxied = [("Origin", "https://localhost"), ("Sec-Fetch-Site", "same-origin")];
    assert!(sign_in("/", &proxied).header("set-cookie").contains("; Secure"));
    assert_eq!(sign_in("/", &[("Sec-Fetch-Site", "cross-site")]).header("set-cookie"), "");
    for elsewhere in ["//localhost", "/\\localhost", "/\t/localhost", "https://localhost", "/\n"] {
        assert_eq!(sign_in(elsewhere, &[]).header("location"), "/");
    }

    assert!(me.get("/").header("content-security-policy").starts_with("default-src 'none'; "));
    assert_eq!(me.get("/orgs/default/module-catalogue").status, 401);
    let leaving = Client::new(&site, "leaving", "*");
    leaving.post("/sign-out", &[], &[("form_token", &leaving.hidden("/", "form_token"))]);
    assert_eq!(leaving.get("/").header("location"), "/sign-in");
    site.operator.sh("octl delete token me").succeeded();
    assert_eq!(me.get("/adoption").header("location"), "/sign-in?next=%2Fadoption");
    assert!(me.post(PROMOTE, &[], &[]).body.contains("nothing was done"));
    assert!(!site.server.log().contains(&token));
}

#[test]
fn a_missing_permission_is_named_and_its_action_withheld() {
    let site = Site::new();
    let lister = Client::new(&site, "lister", "module.read");
    for path in ["/", "/modules/network", "/modules/network/versions/1.0.0", "/adoption"] {
        let page = lister.get(path).body;
        assert!(page.contains("lister lacks the permission module.version.read"), "{page}");
        assert!(!page.contains("1.2.1") && !page.contains("No version"), "{page}");
    }

    let reader =
        Client::new(&site, "reader", "module.read,module.version.read,module.version.deprecate");
    let page = reader.get("/modules/network/versions/1.3.0").body;
    assert!(page.contains("actions/deprecate") && !page.contains("actions/promote"));
    for named in ["<code>module.version.promote", "deployment_read", "module.version.pin."] {
        assert!(page.contains(named), "{named}");
    }
    let publisher =
        Client::new(&site, "publisher", "module.read,module.version.read,module.version.publish");
    assert!(
        publisher
            .get("/modules/network")
            .body
            .contains("Publish a version needs <code>module.version.deprecate")
    );
    assert!(publisher.get("/modules/bucket").body.contains("/modules/bucket/publish"));
    let token = reader.hidden("/", "form_token");
    let form = [
        ("form_token", &*token),
        ("key", "some-key"),
        ("revision", "1"),
        ("Default", "1.2.1"),
        ("reason", "go"),
    ];
    assert_eq!([reader.get(PROMOTE).status, reader.post(PROMOTE, &[], &form).status], [403; 2]);

    let mut elsewhere = Site { operator: site.operator.clone(), server: site.server };
    elsewhere.operator.set("PO_ORG_ID", "other");
    elsewhere.server = crate::support::Server::start(&elsewhere.operator, &[]);
    let stranger = Client::new(&elsewhere, "stranger", "*");
    assert_eq!(stranger.get("/modules/network").status, 404);
    assert!(!stranger.get("/adoption").body.contains("payments"));
}

#[test]
fn a_page_keeps_its_filters_or_says_why_it_cannot_be_shown() {
    let site = Site::new();
    let me = Client::new(&site, "me", "*");
    let page = me.get("/adoption?module=network&type=prod&status=defective").body;
    let link = "/adoption/matrix?module=network&amp;type=prod&amp;status=defective\">Show as a";
    assert!(page.contains(link), "{page}");
    for path in ["/adoption", "/adoption/matrix", "/modules/network"] {
        let page = me.get(&format!("{path}?status=bogus")).body;
        assert!(page.contains("is not valid") && page.contains("defective"), "{page}");
    }

    let create = "octl create token project --permission '*' --project search -o table";
    let limited = Client::with_token(&site, site.operator.sh(create).succeeded().stdout.trim());
    let page = limited.get("/").body;
    assert!(page.contains("you are limited to search"), "{page}");
}

#[test]
fn markup_stays_text_and_odd_addresses_are_refused() {
    const MARKUP: &str = "\"'></textarea><img src=x>";
    let site = Site::new();
    let mut s = site.operator.clone();
    let entry = json!({"id": "odd", "resource_type": "infrastructure", "display_name": MARKUP, "description": MARKUP, "tags": {MARKUP: MARKUP}});
    let version = json!({
        "semantic_version": "1.0.0+a", "module_source": "inline", "module_source_code": format!("# {MARKUP}\n"),
        "release_notes": MARKUP, "description": MARKUP, "module_inputs": {"a": MARKUP}, "provider_mapping": {},
        "module_params": {"b": {"type": "any", "description": MARKUP}}, "dependencies": {}, "coprovisioned": [],
    });
    s.write("entry.json", &entry.to_string());
    s.write("version.json", &version.to_string());
    s.set("PO_ACTOR", MARKUP);
    s.sh(r#"octl create module-catalogue-entry --set-json @entry.json
        octl create module-version odd --set-json @version.json
        octl update module-version odd 1.0.0+a --action promote --expected-version 1 --reason "$PO_ACTOR"
        octl create module-version odd --set-json @version.json --set semantic_version=2.0.0 --set module_source_code="#)
        .succeeded();

    let me = Client::new(&site, "me", "*");
    for path in [
        "/",
        "/?q=\"><img src=x>",
        "/adoption?q=\"><img src=x>%00%25",
        "/modules/odd",
        "/modules/odd/versions/1.0.0+a",
        "/modules/odd/versions/1.0.0+a/actions/deprecate",
        "/modules/odd/compare?from=1.0.0%2Ba&to=2.0.0",
        "/modules/odd/compare?from=<img src=x>&to=2.0.0",
        "/modules/odd/publish?from=1.0.0%2Ba",
        "/modules/<img src=x>",
    ] {
        let page = me.get(path).body;
        assert!(
            page.contains("&lt;img src=x&gt;") && !page.contains("<img src=x"),
            "{path}: {page}"
        );
    }
    assert!(me.get("/modules/odd").body.contains("compare?from=1.0.0%2Ba&amp;to=2.0.0"));
    for (path, status) in [
        ("/?modules=99999999", 200),
        ("/?modules=-1", 400),
        ("/modules/%ff", 400),
        ("/modules/odd/versions/9.9.9", 404),
        ("/modules/odd/versions/2.0.0/actions/yank", 400),
        ("/modules/odd/versions/2.0.0/actions/restore", 409),
        ("/modules/odd/versions/2.0.0/stable-successor", 400),
        ("/modules/odd/versions/2.0.0/pin", 400),
        ("/pins/1", 400),
    ] {
        assert_eq!(me.get(path).status, status, "{path}");
    }
}

#[test]
fn paging_shows_everything_once() {
    let site = Site::new();
    site.operator
        .sh(r#"for n in $(seq 10 54); do octl create environment search "e$n" --set env_type_id=dev; done
            for n in $(seq 10 34); do octl create module-catalogue-entry --set "id=m$n" --set resource_type=infrastructure; done
            revision=$(octl get module-catalogue-entry network -o json | jq .resource_version)
            octl update module-catalogue-status network --action archive --expected-version "$revision" --reason x
            octl update module-catalogue-status network --action unarchive --expected-version "$((revision + 1))" --reason x
            for n in $(seq 10 29); do
                octl create module-version network --set semantic_version="2.0.$n" --set-json '{"module_source": "inline",
                    "module_source_code": "", "module_inputs": {}, "module_params": {}, "provider_mapping": {},
                    "dependencies": {}, "coprovisioned": []}' || octl update module-version network 1.3.0 --action deprecate --expected-version 1 --reason x
                octl update module-version network "2.0.$n" --action deprecate --expected-version 1 --reason x || :
            done"#)
        .succeeded();
    let me = Client::new(&site, "me", "*");
    let count = |start: &str, list: &str, item: &str| {
        let pages = std::iter::successors(Some(me.get(start).body), |page| {
            let (before, _) = page.split_once(&format!("#{list}\">Next page"))?;
            Some(me.get(&before.rsplit('"').next()?.replace("&amp;", "&")).body)
        });
        pages.map(|page| page.matches(item).count()).collect::<Vec<_>>()
    };
    assert_eq!(count("/?archived=true", "modules", "class=\"name\""), [25, 6]);
    let matrix = |filters: &str| {
        count(&format!("/adoption/matrix?{filters}"), "environments", "scope=\"row\"")
    };
    assert_eq!(matrix("module=Object+Stor&q=prod"), [3]);
    assert_eq!(matrix("module=clus&type=prod&status=attention"), [1]);
    assert_eq!(matrix(""), [25, 25, 7]);
    assert!(me.get("/adoption?module=netwrok").body.contains("Did you mean network?"));
    assert!(me.get("/modules/network?versions=0.0.1").body.contains("past the end of the list"));
    assert_eq!(
        count("/modules/network?status=defective", "versions", "data-column=\"Version\""),
        [1]
    );
    assert_eq!(count("/modules/network", "versions", "data-column=\"Version\""), [20, 4]);
    assert_eq!(count("/modules/network", "history", "<li class="), [10, 10, 10, 12, 10, 1]);
}

#[test]
fn of_two_forms_sent_at_once_on_postgres_one_is_a_conflict() {
    let mut operator = crate::support::Sandbox::new();
    operator.set("PO_DATABASE_URL", crate::support::postgres::new_database());
    // One server each, so that nothing but the database makes them take turns.
    let first = Site::on(operator.clone());
    let sites = [Site { server: crate::support::Server::start(&operator, &[]), operator }, first];
    slip_a_patch_in(&sites[0]);
    let paths = [PROMOTE, "/modules/network/versions/1.2.1/actions/restore"];
    let (lock, database) =
        (std::sync::Barrier::new(3), sites[0].operator.variable("PO_DATABASE_URL"));
    let mut statuses = std::thread::scope(|scope| {
        let sent = [0, 1].map(|index| {
            let (site, path, lock) = (&sites[index], paths[index], &lock);
            scope.spawn(move || {
                let client = Client::new(site, &format!("user{index}"), "*");
                let fields = ["form_token", "key", "revision", "Default", "outline"]
                    .map(|name| (name, client.hidden(path, name)));
                let form: Vec<_> = fields
                    .iter()
                    .map(|(name, value)| (*name, &**value))
                    .chain([("reason", "go")])
                    .collect();
                lock.wait();
                client.post(path, &[], &form).status
            })
        });
        // Both have read the module by the time that either may change it.
        let held = crate::support::postgres::ModuleLock::take(&database, "network");
        lock.wait();
        while crate::support::postgres::run(&database, WAITING).trim() != "2" {}
        drop(held);
        sent.map(|it| it.join().unwrap())
    });
    statuses.sort();
    assert_eq!(statuses, [303, 409]);
}

const WAITING: &str = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()";

/// Leaves 1.2.1 restorable, 1.2.2 the Default, and 1.3.0 Proposed.
fn slip_a_patch_in(site: &Site) {
    let batch = serde_json::json!({"action": "promote", "reason": "fix", "version": {
        "semantic_version": "1.2.2", "module_source": "inline", "module_source_code": "", "module_inputs": {},
        "module_params": {}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
    }});
    let (http, token) = (Http::new(), site.token("publisher", "*"));
    let request = http.request(Method::POST, &site.at("/orgs/default/modules/network/launches"));
    assert_eq!(
        http.send(request.bearer_auth(token).header("Idempotency-Key", "one-launch").json(&batch))
            .status,
        201
    );
}
