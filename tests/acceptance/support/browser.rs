//! Headless Chromium, driven over WebDriver. It can resolve no name, so it stays on loopback.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use base64::Engine;
use reqwest::Method;
use serde_json::{Value, json};

use super::Http;

const TAB: &str = "\u{e004}";
const ENTER: &str = "\u{e007}";

pub struct Browser {
    driver: Child,
    session: String,
    http: Http,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        let mut driver = Command::new("chromedriver");
        let driver = driver.arg("--port=0").env("HOME", profile.path()).stdout(Stdio::piped());
        let mut driver = driver.spawn().expect("chromedriver is missing; `make test` installs it");
        let port = BufReader::new(driver.stdout.as_mut().unwrap()).lines().find_map(|line| {
            Some(line.ok()?.split_once("successfully on port ")?.1.trim_matches('.').to_owned())
        });

        let mut flags = vec![
            "--headless",
            "--hide-scrollbars",
            "--disable-gpu",
            "--disable-quic",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        ];
        // Chromium refuses to run as root with its sandbox.
        flags.extend((profile.path().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
        let session = format!("http://127.0.0.1:{}/session", port.expect("chromedriver failed"));
        let mut browser = Self { driver, session, http: Http::new(), _profile: profile };
        let wanted = json!({"acceptInsecureCerts": true, "goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        let started = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", started["sessionId"].as_str().unwrap());
        browser.emulate(1280, "light");
        browser
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let request = self.http.request(Method::POST, &format!("{}{path}", self.session));
        let answer = self.http.send(request.json(&body));
        assert_eq!(answer.status, 200, "{path}: {}", answer.body);
        answer.body.parse::<Value>().unwrap()["value"].take()
    }

    fn devtools(&self, command: &str, params: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": params}))
    }

    pub fn emulate(&self, width: u32, scheme: &str) {
        let screen =
            json!({"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
        let features = json!({"features": [{"name": "prefers-color-scheme", "value": scheme}]});
        self.devtools("Emulation.setEmulatedMedia", features);
    }

    pub fn open(&self, url: &str) -> &Self {
        self.post("/url", json!({"url": url}));
        self
    }

    /// The browser's own Back button.
    pub fn back(&self) -> &Self {
        self.post("/back", json!({}));
        self
    }

    /// Evaluates an expression in the page, from outside its content security policy.
    #[track_caller]
    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    fn string(&self, expression: &str) -> String {
        self.evaluate(expression).as_str().unwrap_or_default().to_owned()
    }

    pub fn url(&self) -> String {
        self.string("location.href")
    }

    pub fn text(&self) -> String {
        self.string("document.body.innerText").split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        assert!(self.text().contains(text), "{text:?} is not in: {}", self.text());
        self
    }

    #[track_caller]
    pub fn omits(&self, text: &str) -> &Self {
        assert!(!self.text().contains(text), "{text:?} is in: {}", self.text());
        self
    }

    pub fn value_of(&self, id: &str) -> String {
        self.string(&format!("document.getElementById('{id}').value"))
    }

    fn keys(&self, keys: &str) {
        let stroke = |key| ["keyDown", "keyUp"].map(|kind| json!({"type": kind, "value": key}));
        let strokes: Vec<_> = keys.chars().flat_map(stroke).collect();
        self.post("/actions", json!({"actions": [{"type": "key", "id": "k", "actions": strokes}]}));
    }

    /// Presses Tab until the control with this name has the focus.
    #[track_caller]
    fn reach(&self, name: &str) {
        const NAME: &str =
            "(it => it.ariaLabel ?? (it.labels?.[0] ?? it).innerText)(document.activeElement)";
        let found = (0..200).any(|_| {
            self.string(NAME).trim() == name || {
                self.keys(TAB);
                false
            }
        });
        assert!(found, "the keyboard cannot reach {name:?} in: {}", self.text());
        assert_eq!(self.string("getComputedStyle(document.activeElement).outlineStyle"), "solid");
    }

    /// Follows a link or sends a form, by keyboard.
    #[track_caller]
    pub fn press(&self, name: &str) -> &Self {
        self.reach(name);
        self.evaluate("window.left = true");
        self.keys(ENTER);
        let arrived = (0..1000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            self.evaluate("!window.left && document.readyState == 'complete'") == true
        });
        assert!(arrived, "{name:?} led nowhere from: {}", self.text());
        self
    }

    /// Replaces what a field holds, by keyboard.
    #[track_caller]
    pub fn fill(&self, name: &str, text: &str) -> &Self {
        self.reach(name);
        self.evaluate("document.activeElement.select()");
        self.devtools("Input.insertText", json!({"text": text}));
        self
    }

    #[track_caller]
    pub fn tick(&self, name: &str) -> &Self {
        self.reach(name);
        self.keys(" ");
        self
    }

    /// What Chromium has complained of since the last call, such as a breach of the policy.
    pub fn complaints(&self) -> Vec<String> {
        let log = self.post("/se/log", json!({"type": "browser"}));
        let severe = log.as_array().unwrap().iter().filter(|line| line["level"] == "SEVERE");
        severe.map(|line| line["message"].to_string()).collect()
    }

    /// Saves the whole page under `target/tmp/screenshots`.
    pub fn screenshot(&self, name: &str) {
        let size = self.devtools("Page.getLayoutMetrics", json!({}))["cssContentSize"].take();
        let clip =
            json!({"x": 0, "y": 0, "width": size["width"], "height": size["height"], "scale": 1});
        let shot = json!({"captureBeyondViewport": true, "clip": clip});
        let shot = self.devtools("Page.captureScreenshot", shot);
        let png = base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap();
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
        std::fs::create_dir_all(&dir).unwrap();
        std::fs::write(dir.join(name).with_extension("png"), png).unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.http.send(self.http.request(Method::DELETE, &self.session));
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}
