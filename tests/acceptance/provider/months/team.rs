//! A team's repository, pipeline and store. The oracle judges every command that it runs.

use reqwest::Method;
use semver::Version;
use serde_json::Value;

use super::oracle::{Asked, Oracle, Sight};
use super::pipeline::{Checkout, Pipeline, tag_of};
use crate::support::{Http, Output, Sandbox, Server, Workspace};

pub struct Team {
    pub w: Workspace,
    pub pipeline: Pipeline,
    /// What was last applied with success.
    pub checkout: Checkout,
    pub oracle: Oracle,
    pub repository: Sandbox,
    pub tagged: Vec<Version>,
    /// What has happened, for the message of a failure.
    pub story: Vec<String>,
    registry: Server,
    token: String,
    http: Http,
}

impl Team {
    /// With 1.0.0 released.
    pub fn new(w: Workspace, pipeline: Pipeline) -> Self {
        let first = Version::new(1, 0, 0);
        let checkout = Checkout {
            versions: vec![first.clone()],
            default: first.clone(),
            candidate: None,
            defective: None,
            ticket: 1,
            more: String::new(),
        };
        let token =
            w.sh("octl create token reader --permission module.version.read -o json").succeeded();
        let mut team = Self {
            token: token.json()["token"].as_str().unwrap().into(),
            repository: crate::release::repository(&w, "net"),
            registry: Server::start(&w, &[]),
            http: Http::new(),
            tagged: vec![first.clone()],
            oracle: Oracle::default(),
            story: Vec::new(),
            checkout: checkout.clone(),
            pipeline,
            w,
        };
        team.apply(checkout, Asked::Promotion(first)).succeeded();
        team
    }

    pub fn default(&self) -> Version {
        self.oracle.defaults.last().unwrap().clone()
    }

    /// Tags those of its versions that are new, if the pipeline follows tags.
    pub fn cut_tags(&mut self, checkout: &Checkout) {
        if self.pipeline != Pipeline::Tags {
            return;
        }
        for number in &checkout.versions {
            if !self.tagged.contains(number) {
                self.repository.write("modules/net/number.tf", &format!("# {number}\n"));
                let tag = tag_of(number);
                self.repository
                    .sh(&format!("git add .; git commit -qm {number}; git tag {tag}"))
                    .succeeded();
                self.tagged.push(number.clone());
                self.oracle.note_commit(number);
            }
        }
    }

    pub fn configuration(&self, checkout: &Checkout) -> String {
        self.pipeline.configuration(checkout, &self.tagged)
    }

    /// Every change has the next ticket number. One that fails is not kept.
    pub fn apply(&mut self, mut checkout: Checkout, asked: Asked) -> Output {
        checkout.ticket = self.checkout.ticket + 1;
        self.cut_tags(&checkout);
        let applied = self.w.config(&[&self.configuration(&checkout)]).tf("apply -auto-approve");
        if applied.code == Some(0) {
            self.checkout = checkout;
        }
        self.judge("apply", asked, applied)
    }

    pub fn octl(&mut self, arguments: &str, asked: Asked) -> Output {
        let output = self.w.sh(&format!("octl {arguments} --reason INC-7 --yes"));
        self.judge(arguments, asked, output)
    }

    /// Git counts whole seconds, and the fix must be committed after the incident.
    pub fn wait_for_next_second(&self) {
        if self.pipeline == Pipeline::Tags {
            crate::release::wait_for_the_next_second();
        }
    }

    pub fn judge(&mut self, command: &str, asked: Asked, output: Output) -> Output {
        let (sight, is_green) = (self.look(), output.code == Some(0));
        let statuses: Vec<_> =
            sight.statuses.iter().map(|(number, it)| format!("{number} {it}")).collect();
        self.story.push(format!(
            "  {command}, asking {asked:?}, green: {is_green}. {}",
            statuses.join(", ")
        ));
        if let Err(problem) = self.oracle.judge(&asked, is_green, sight) {
            panic!("{problem}\n{}\n{}", output.stdout, output.stderr);
        }
        output.omits("bug in the provider")
    }

    fn look(&self) -> Sight {
        let mut sight = Sight::default();
        let listed = self
            .w
            .sh("octl get module-versions net --include-deprecated --include-defective -o json");
        for detail in listed.succeeded().json().as_array().unwrap() {
            let field = |name: &str| detail["version"][name].as_str().unwrap();
            sight.statuses.insert(
                field("semantic_version").parse().unwrap(),
                field("lifecycle_status").into(),
            );
        }

        let get = |path: &str| {
            let url = format!("{}/registry/v1/modules/default/net/any/{path}", self.registry.url);
            self.http.send(self.http.request(Method::GET, &url).bearer_auth(&self.token))
        };
        let offered: Value = serde_json::from_str(&get("versions").body).unwrap();
        for version in offered["modules"][0]["versions"].as_array().unwrap() {
            let number: Version = version["version"].as_str().unwrap().parse().unwrap();
            if number.pre.is_empty() && get(&format!("{number}/download")).status < 300 {
                sight.installable.insert(number);
            }
        }
        sight
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{:?} under {}:\n{}", self.pipeline, self.w.cli, self.story.join("\n"));
        }
    }
}
