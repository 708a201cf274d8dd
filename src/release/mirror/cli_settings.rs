//! What the CLIs' own settings say about registries: tokens, and `host` blocks.

use std::collections::HashMap;
use std::env;
use std::path::PathBuf;

use crate::error::{Error, Result};
use crate::files;
use crate::format::{hcl, json};

/// Each by host, in lower case. Not `Debug`, because of the tokens.
#[derive(Default)]
pub struct CliSettings {
    tokens: HashMap<String, String>,
    module_services: HashMap<String, String>,
}

impl CliSettings {
    /// Later sources win: `tofu login`, then the configuration file, then `TF_TOKEN_` variables.
    pub fn read() -> Result<Self> {
        let (mut settings, home) = (Self::default(), dirs::home_dir().unwrap_or_default());
        let xdg = env::var_os("XDG_CONFIG_HOME").map(|dir| PathBuf::from(dir).join("opentofu"));
        for dir in xdg.iter().chain([&home.join(".terraform.d")]) {
            settings.add_file(dir.join("credentials.tfrc.json"))?;
        }
        let usual = [home.join(".tofurc"), home.join(".terraformrc")];
        let usual =
            usual.into_iter().chain(xdg.map(|dir| dir.join("tofurc"))).find(|path| path.exists());
        if let Some(path) = env::var_os("TF_CLI_CONFIG_FILE").map(PathBuf::from).or(usual) {
            settings.add_file(path)?;
        }
        for (name, token) in env::vars_os() {
            if let Some(host) = name.to_string_lossy().strip_prefix("TF_TOKEN_") {
                let host = host.replace("__", "-").replace('_', ".").to_lowercase();
                settings.tokens.insert(host, token.to_string_lossy().into());
            }
        }
        Ok(settings)
    }

    fn add_file(&mut self, path: PathBuf) -> Result<()> {
        let Some(text) = files::read_if_present(&path)? else { return Ok(()) };
        if text.trim_start().starts_with('{') {
            let document = json::parse(&text).map_err(|error| error.at(files::shown(&path)))?;
            for (host, entry) in document["credentials"].as_object().into_iter().flatten() {
                self.tokens
                    .extend(entry["token"].as_str().map(|it| (host.to_lowercase(), it.into())));
            }
            return Ok(());
        }
        let file = hcl::File::parse(text)
            .map_err(|error| Error::invalid(error.to_string()).at(files::shown(&path)))?;
        for block in file.body.blocks_of("credentials") {
            let token = file.value_of(block, "token").and_then(|it| it.string());
            self.tokens.extend(token.map(|token| (block.name().to_lowercase(), token)));
        }
        for block in file.body.blocks_of("host") {
            let services =
                file.value_of(block, "services").map(|it| it.entries()).unwrap_or_default();
            let service = services
                .iter()
                .find(|(name, _)| name == "modules.v1")
                .and_then(|(_, url)| url.string());
            self.module_services.extend(service.map(|url| (block.name().to_lowercase(), url)));
        }
        Ok(())
    }

    /// A variable's name cannot hold a port.
    pub fn token(&self, host: &str) -> Option<&str> {
        let without_port = host.split(':').next().unwrap_or_default();
        self.tokens.get(host).or(self.tokens.get(without_port)).map(String::as_str)
    }

    pub fn module_service(&self, host: &str) -> Option<&str> {
        self.module_services.get(host).map(String::as_str)
    }

    /// For an address without a host: OpenTofu's, unless only Terraform's is set up.
    pub fn public_registry(&self) -> &'static str {
        let is_set_up = |host: &&str| self.token(host).or(self.module_service(host)).is_some();
        let hosts = ["registry.opentofu.org", "registry.terraform.io"];
        hosts.into_iter().find(is_set_up).unwrap_or(hosts[0])
    }
}
