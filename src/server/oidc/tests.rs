//! Wrong tokens and codes, against an issuer on loopback whose keys the test holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use axum::routing::get;
use axum::{Json, Router};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine as _};
use jsonwebtoken::jwk::Jwk;
use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value, json};

use crate::api::oauth::{AUTHORIZE, BY_CODE, BY_EXCHANGE, TOKEN};
use crate::domain::access::{Permission, Trust};
use crate::engine::logins::challenge_of;
use crate::engine::tokens::Operator;
use crate::testing::TestServer;
use crate::testing::suite::world::{World, id};

struct TestIssuer {
    url: String,
    key: EncodingKey,
    fetches: Arc<AtomicUsize>,
}

fn new_key() -> EncodingKey {
    EncodingKey::from_ec_der(&rcgen::KeyPair::generate().unwrap().serialize_der())
}

fn sign(claims: &Value, algorithm: Algorithm, key_id: &str, key: &EncodingKey) -> String {
    let header = Header { kid: Some(key_id.into()), ..Header::new(algorithm) };
    jsonwebtoken::encode(&header, claims, key).unwrap()
}

impl TestIssuer {
    fn start() -> Self {
        let (listener, address) = crate::server::bind("127.0.0.1:0", "").unwrap();
        let (url, key, fetches) =
            (format!("http://{address}"), new_key(), Arc::<AtomicUsize>::default());
        let mut public = json!(Jwk::from_encoding_key(&key, Algorithm::ES256).unwrap());
        public["kid"] = "good".into();
        let shared =
            json!({"kty": "oct", "kid": "shared", "k": BASE64_URL_SAFE_NO_PAD.encode([7; 32])});
        let keys = json!({"keys": [{"kty": "of the future"}, shared, public]});
        let (metadata, count) =
            (json!({"issuer": url, "jwks_uri": format!("{url}/keys")}), Arc::clone(&fetches));
        let describe = async move || {
            count.fetch_add(1, Ordering::SeqCst);
            Json(metadata)
        };
        let routes = Router::new()
            .route("/.well-known/openid-configuration", get(describe))
            .route("/keys", get(async move || Json(keys)));
        tokio::spawn(axum::serve(listener, routes).into_future());
        Self { url, key, fetches }
    }

    /// Those of a job that the trust accepts, but for `changes`. Null takes one out.
    fn claims(&self, changes: Value) -> Value {
        let end = jiff::Timestamp::now().as_second() + 300;
        let mut claims = json!({
            "iss": self.url, "sub": "job", "aud": ["other", "us"], "exp": end, "repository_id": 42, "environment": "prod",
        });
        let all = claims.as_object_mut().unwrap();
        all.extend(changes.as_object().unwrap().clone());
        all.retain(|_, value| !value.is_null());
        claims
    }

    fn token(&self, changes: Value) -> String {
        sign(&self.claims(changes), Algorithm::ES256, "good", &self.key)
    }

    fn trust(&self, name: &str) -> Trust {
        Trust {
            name: id(name),
            org_id: id("acme"),
            uuid: uuid::Uuid::new_v4(),
            issuer: id(&self.url),
            audience: "us".into(),
            claims: [("repository_id".into(), "42".into())].into(),
            permissions: vec![Permission::EnvironmentRead],
            project: Some(id("app")),
            environment: Some(id("{environment}")),
            modules: Vec::new(),
            registry_gate: Default::default(),
            created_at: jiff::Timestamp::now(),
        }
    }
}

struct Visitor {
    server: TestServer,
    http: reqwest::Client,
}

impl Visitor {
    async fn new() -> Self {
        let server = TestServer::start();
        let w = World::on(server.store.clone(), ());
        w.add_environment("prod").await;
        w.add_environment("dev").await;
        Self { server, http: crate::api::http_client().no_proxy().build().unwrap() }
    }

    fn operate<T>(&self, command: impl FnOnce(Operator<'_>) -> crate::error::Result<T>) -> T {
        command(Operator { store: &self.server.store, org: &id("acme"), name: "operator" }).unwrap()
    }

    /// The token of ours, or the refusal.
    async fn ask(&self, form: &[(&str, &str)]) -> Result<String, String> {
        let response =
            self.http.post(format!("{}{TOKEN}", self.server.url)).form(form).send().await;
        let answer: Value = response.unwrap().json().await.unwrap();
        answer["access_token"].as_str().map(String::from).ok_or(answer.to_string())
    }

    async fn exchange(&self, token: &str) -> Result<String, String> {
        self.ask(&[("grant_type", BY_EXCHANGE), ("subject_token", token), ("org_id", "acme")]).await
    }

    async fn status(&self, token: &str, path: &str) -> u16 {
        let request = self.http.get(format!("{}/orgs/acme{path}", self.server.url));
        request.bearer_auth(token).send().await.unwrap().status().as_u16()
    }

    /// Signs in with `token` and allows a login. Returns the code, or the page that refuses.
    async fn consent(&self, token: &str, redirect_uri: &str) -> Result<String, String> {
        let url = &self.server.url;
        let signed_in = self
            .http
            .post(format!("{url}/sign-in"))
            .form(&[("token", token)])
            .send()
            .await
            .unwrap();
        let cookie = signed_in.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
        let form_token = crate::domain::fingerprint(&("form", cookie.split_once('=').unwrap().1));
        let query = [
            ("response_type", "code"),
            ("redirect_uri", redirect_uri),
            ("code_challenge", &challenge_of("right")),
            ("code_challenge_method", "S256"),
        ];
        let request =
            self.http.post(format!("{url}{AUTHORIZE}")).query(&query).header("cookie", cookie);
        let answer = request.form(&[("form_token", form_token)]).send().await.unwrap();
        match answer.headers().get("refresh") {
            Some(onwards) => Ok(onwards.to_str().unwrap().split(['=', '&']).nth(2).unwrap().into()),
            None => Err(answer.text().await.unwrap()),
        }
    }

    async fn redeem(
        &self,
        code: &str,
        verifier: &str,
        redirect_uri: &str,
    ) -> Result<String, String> {
        self.ask(&[
            ("grant_type", BY_CODE),
            ("code", code),
            ("code_verifier", verifier),
            ("redirect_uri", redirect_uri),
        ])
        .await
    }
}

const CLI: &str = "http://localhost:10000/login";

#[tokio::test(flavor = "multi_thread")]
async fn an_audience_may_end_in_a_slash() {
    let (it, issuer) = (Visitor::new().await, TestIssuer::start());
    it.operate(|operator| operator.create_trust(&issuer.trust("jobs")));
    let granted = it.exchange(&issuer.token(json!({"aud": "us/"}))).await.unwrap();
    assert_eq!(it.status(&granted, "/projects/app/envs/prod").await, 200);
}

#[tokio::test(flavor = "multi_thread")]
async fn no_wrong_token_or_code_gets_through() {
    let (it, issuer, stranger) = (Visitor::new().await, TestIssuer::start(), TestIssuer::start());
    let deleted = Trust { audience: "deleted".into(), ..issuer.trust("deleted") };
    let by_mail = Trust {
        claims: [("email".into(), "ada@example.com".into())].into(),
        ..issuer.trust("mail")
    };
    let elsewhere = Trust { org_id: id("other"), ..stranger.trust("elsewhere") };
    for trust in [issuer.trust("jobs"), deleted, by_mail, elsewhere] {
        it.operate(|operator| operator.create_trust(&trust));
    }
    let granted = it.exchange(&issuer.token(json!({"aud": "deleted"}))).await.unwrap();
    assert_eq!(it.status(&granted, "/projects/app/envs/prod").await, 200);
    it.operate(|operator| operator.delete_trust(&id("deleted")));
    it.operate(|operator| {
        operator.create_trust(&Trust { audience: "new".into(), ..issuer.trust("deleted") })
    });
    assert_eq!(it.status(&granted, "/projects/app/envs/prod").await, 401);

    let (right, now) = (issuer.claims(json!({})), jiff::Timestamp::now().as_second());
    let encoded = |value: Value| BASE64_URL_SAFE_NO_PAD.encode(value.to_string());
    let signature =
        issuer.token(json!({"environment": "dev"})).rsplit('.').next().unwrap().to_owned();
    let wrong_tokens = [
        ("no JWT", "octl_secret".into()),
        ("is for its issuer", stranger.token(json!({}))),
        ("fits no key", stranger.token(json!({"iss": issuer.url}))),
        ("no issuer's HTTPS address", issuer.token(json!({"iss": null}))),
        ("no issuer's HTTPS address", issuer.token(json!({"iss": [issuer.url]}))),
        ("none is for its audience", issuer.token(json!({"aud": "them"}))),
        ("none is for its audience", issuer.token(json!({"aud": "deleted"}))),
        ("no valid aud", issuer.token(json!({"aud": null}))),
        ("no valid sub", issuer.token(json!({"sub": null}))),
        ("needs another value", issuer.token(json!({"repository_id": 421}))),
        ("needs another value", issuer.token(json!({"repository_id": null}))),
        (
            "needs another value",
            issuer.token(
                json!({"repository_id": 1, "email": "ada@example.com", "email_verified": false}),
            ),
        ),
        ("has expired", issuer.token(json!({"exp": now - 120}))),
        ("no valid exp", issuer.token(json!({"exp": null}))),
        ("no valid exp", issuer.token(json!({"exp": "never"}))),
        ("not valid yet", issuer.token(json!({"nbf": now + 120}))),
        ("fits no key", sign(&right, Algorithm::ES256, "unknown", &new_key())),
        ("fits no key", sign(&right, Algorithm::ES256, "shared", &issuer.key)),
        (
            "fits no key",
            format!("{}.{signature}", issuer.token(json!({})).rsplit_once('.').unwrap().0),
        ),
        (
            "not asymmetric",
            sign(&right, Algorithm::HS256, "shared", &EncodingKey::from_secret(&[7; 32]).unwrap()),
        ),
        (
            "no algorithm that signs",
            format!("{}.{}.", encoded(json!({"alg": "none"})), encoded(right.clone())),
        ),
        ("not a valid id", issuer.token(json!({"environment": "*"}))),
        ("not a valid id", issuer.token(json!({"environment": "../prod"}))),
        ("not a valid id", issuer.token(json!({"environment": "{environment}"}))),
        ("no claim environment", issuer.token(json!({"environment": ""}))),
        ("no claim environment", issuer.token(json!({"environment": ["prod", "dev"]}))),
        ("does not exist", issuer.token(json!({"environment": "staging"}))),
    ];
    for (why, token) in wrong_tokens {
        let refusal = it.exchange(&token).await.expect_err(why);
        assert!(refusal.contains(why) && !refusal.contains(&token), "{why}: {refusal}");
    }
    assert_eq!([&issuer, &stranger].map(|it| it.fetches.load(Ordering::SeqCst)), [1, 0]);

    let person = it.server.token("acme", "ada", &[Permission::ProjectRead]);
    let code = async || it.consent(&person, CLI).await.unwrap();
    let (used, guessed) = (code().await, code().await);
    let login = it.redeem(&used, "right", CLI).await.unwrap();
    for (why, code, verifier, redirect_uri) in [
        ("has been used", &used, "right", CLI),
        ("verifier does not fit", &guessed, "wrong", CLI),
        ("has been used", &guessed, "right", CLI),
        ("verifier does not fit", &code().await, &challenge_of("right"), CLI),
        ("another redirect_uri", &code().await, "right", "http://localhost:10001/login"),
        ("is unknown", &String::new(), "right", CLI),
    ] {
        let refusal = it.redeem(code, verifier, redirect_uri).await.expect_err(why);
        assert!(refusal.contains(why), "{why}: {refusal}");
    }
    for address in [
        "https://example.com/",
        "http://localhost.example.com/",
        "http://localhost@example.com/",
        "javascript:1",
    ] {
        assert!(
            it.consent(&person, address).await.unwrap_err().contains("your own machine"),
            "{address}"
        );
    }
    assert!(it.consent(&login, CLI).await.unwrap_err().contains("sign in as yourself"));

    let late = code().await;
    assert_eq!(it.status(&login, "/projects").await, 200);
    it.operate(|operator| operator.delete_token(&id("ada")));
    assert_eq!(it.status(&login, "/projects").await, 401);
    assert!(it.redeem(&late, "right", CLI).await.is_err());
    assert_eq!(it.operate(|operator| operator.tokens()), []);
}

#[tokio::test(flavor = "multi_thread")]
async fn several_trusts_each_grant_only_their_own() {
    let (it, issuer) = (Visitor::new().await, TestIssuer::start());
    let everywhere = Trust {
        permissions: vec![Permission::ProjectRead],
        project: None,
        environment: None,
        ..issuer.trust("wide")
    };
    for trust in [issuer.trust("narrow"), everywhere] {
        it.operate(|operator| operator.create_trust(&trust));
    }
    let token = it.exchange(&issuer.token(json!({}))).await.unwrap();
    let statuses = async || {
        let status = async |path| it.status(&token, path).await;
        [
            status("/projects").await,
            status("/projects/app/envs/prod").await,
            status("/projects/app/envs/dev").await,
        ]
    };
    assert_eq!(statuses().await, [200, 200, 403]);
    it.operate(|operator| operator.delete_trust(&id("wide")));
    assert_eq!(statuses().await, [403, 200, 403]);
}
