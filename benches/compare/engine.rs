//! Whether the engine's costs stay flat as a store grows.

use std::cell::Cell;

use reqwest::Method;
use serde_json::{Value, json};

use crate::measure::{Scoreboard, medians, seconds};
use crate::support::http::Http;
use crate::support::postgres;
use crate::support::sandbox::Sandbox;
use crate::support::server::Server;

/// A store, reached through `octl serve` on loopback.
pub struct Served {
    pub operator: Sandbox,
    pub server: Server,
    pub user: Sandbox,
    http: Http,
    cookie: String,
}

impl Served {
    pub fn new() -> Self {
        let served = Self::on(Sandbox::new());
        served.post("/resource-types", &json!({"id": "any", "output_schema": {}}));
        served
    }

    /// The same contents on PostgreSQL, with the statistics that autovacuum would soon gather.
    pub fn on_postgres(&self) -> Self {
        let (mut operator, url) = (Sandbox::new(), postgres::new_database());
        self.operator.run("octl", &["store", "copy", "--to", &url]).succeeded();
        postgres::run(&url, "VACUUM ANALYZE");
        operator.set("PO_DATABASE_URL", url);
        operator.sh("octl delete token bench").succeeded();
        Self::on(operator)
    }

    fn on(operator: Sandbox) -> Self {
        let (server, mut user) = (Server::start(&operator, &[]), operator.clone());
        server.admit(&mut user, "bench", "--permission '*'");
        let (http, form) = (Http::new(), [("token", user.variable("PO_AUTH_TOKEN"))]);
        let signed_in =
            http.send(http.request(Method::POST, &format!("{}/sign-in", server.url)).form(&form));
        let cookie = signed_in.header("set-cookie").split(';').next().unwrap().to_owned();
        Self { user, operator, server, http, cookie }
    }

    /// The most memory that the server has had resident.
    pub fn peak_megabytes(&self) -> f64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.server.process.id())).unwrap();
        let kilobytes = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
        kilobytes.parse::<f64>().unwrap() * 1024.0 / 1e6
    }

    fn request(&self, method: Method, path: &str) -> reqwest::RequestBuilder {
        self.http.request(method, &format!("{}{path}", self.server.url))
    }

    fn send(&self, request: reqwest::RequestBuilder) {
        let answer = self.http.send(request.bearer_auth(self.user.variable("PO_AUTH_TOKEN")));
        assert!(answer.status < 300, "{}", answer.body);
    }

    pub fn get(&self, path: &str) {
        self.send(self.request(Method::GET, &format!("/orgs/default{path}")));
    }

    /// Fetches any path with the token of `user`.
    pub fn get_as(&self, user: &Sandbox, path: &str) {
        let answer = self
            .http
            .send(self.request(Method::GET, path).bearer_auth(user.variable("PO_AUTH_TOKEN")));
        assert!(answer.status < 300, "{}", answer.body);
    }

    /// Adds rows faster than commands could.
    pub fn run_sql(&self, sql: &str) {
        rusqlite::Connection::open(self.operator.variable("PO_DATABASE_URL"))
            .unwrap()
            .execute_batch(sql)
            .unwrap();
    }

    /// `app/prod`, which runs `net` at this patch.
    pub fn add_environment(&self, patch: usize) {
        self.post("/projects", &json!({"id": "app"}));
        self.post("/env-types", &json!({"id": "live"}));
        self.post("/projects/app/envs", &json!({"id": "prod", "env_type_id": "live"}));
        let modules = json!([{"module_id": "net", "module_version_id": format!("1.0.{patch}")}]);
        self.post(
            "/projects/app/envs/prod/module-deployments",
            &json!({"status": "succeeded", "modules": modules}),
        );
    }

    pub fn post(&self, path: &str, body: &Value) {
        let request = self.request(Method::POST, &format!("/orgs/default{path}"));
        self.send(request.header("Idempotency-Key", uuid::Uuid::new_v4().to_string()).json(body));
    }

    /// Fetches a page of the console.
    pub fn view(&self, path: &str) {
        self.send(self.request(Method::GET, path).header("Cookie", &self.cookie));
    }

    pub fn add_module(&self, slug: &str) {
        self.post("/module-catalogue", &json!({"slug": slug, "resource_type": "any"}));
    }

    pub fn release(&self, module: &str, patch: usize) {
        let publication = json!({
            "semantic_version": format!("1.0.{patch}"), "module_source": "inline", "module_source_code": "", "module_params": {},
            "module_inputs": {"patch": patch}, "provider_mapping": {}, "dependencies": {}, "coprovisioned": [],
        });
        self.post(&format!("/modules/{module}/versions"), &publication);
        let decision = json!({"reason": "bench", "expected_resource_version": 1});
        self.post(&format!("/modules/{module}/versions/1.0.{patch}/actions/promote"), &decision);
    }
}

struct Filled {
    served: Served,
    modules: usize,
    released: Cell<usize>,
}

impl Filled {
    fn new(modules: usize, versions: usize) -> Self {
        let filled = Self { served: Served::new(), modules, released: Cell::new(0) };
        (0..modules).for_each(|module| filled.served.add_module(&format!("m{module}")));
        (0..versions).for_each(|_| filled.release_next());
        filled
    }

    fn release_next(&self) {
        let index = self.released.replace(self.released.get() + 1);
        self.served.release(&format!("m{}", index % self.modules), index / self.modules);
    }

    fn read(&self, index: usize) {
        self.served.get(&format!(
            "/modules/m{}/versions/1.0.{}",
            index % self.modules,
            index / self.modules
        ));
    }
}

pub fn run(board: &mut Scoreboard) {
    let sqlite = std::thread::scope(|scope| {
        let shapes = [(1, 1_000), (1, 100_000), (10, 1_000), (1_000, 100_000)];
        shapes
            .map(|(modules, versions)| scope.spawn(move || Filled::new(modules, versions)))
            .map(|filling| filling.join().unwrap())
    });
    let postgres = sqlite.each_ref().map(|it| Filled {
        served: it.served.on_postgres(),
        modules: it.modules,
        released: it.released.clone(),
    });
    for (backend, stores) in [("SQLite", sqlite), ("PostgreSQL", postgres)] {
        // A machine may drop idle files from its cache, and disk reads would then be what is timed.
        for store in stores.iter().filter(|_| backend == "SQLite") {
            std::fs::read(store.served.operator.home("store.db")).unwrap();
        }
        let mut rng = fastrand::Rng::with_seed(1);
        let writes = medians(201, &stores, |store| seconds(|| store.release_next()));
        let reads = medians(1001, &stores, |store| {
            seconds(|| store.read(rng.usize(..store.released.get())))
        });
        for (what, times) in [("publish + promote", writes), ("read one version", reads)] {
            for (shape, [small, large]) in
                ["one module", "100 versions a module"].iter().zip(times.as_chunks().0)
            {
                let (small, large) = (small * 1e3, large * 1e3);
                let line = format!(
                    "{backend}, {what}, {shape}: {small:.3} ms at 1,000, {large:.3} ms at 100,000; ratio"
                );
                board.at_most(&line, large / small, 1.5);
            }
        }

        let commands =
            [("octl", &["get", "module-version", "m0", "1.0.500"][..]), ("tofu", &["version"])];
        let operator = &stores[1].served.operator;
        let [octl, tofu] = medians(41, &commands, |(program, args)| {
            seconds(|| operator.run(program, args).succeeded())
        });
        board.at_most(
            &format!(
                "{backend}, octl get module-version {octl:.4} s, tofu version {tofu:.4} s; ratio"
            ),
            octl / tofu,
            1.0,
        );
    }
}
