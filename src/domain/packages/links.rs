//! Symbolic links do not survive the CLIs' unpacking, so an archive holds what they lead to.

use super::{Package, PackageFile, PackageFileKind, below, is_within, join_path};
use crate::limits;

/// As many as Linux follows.
const MOST_LINKS_IN_A_PATH: usize = 40;

impl Package {
    fn file(&self, path: &str) -> Option<&PackageFile> {
        let found = self.files.binary_search_by(|file| file.path.as_str().cmp(path));
        found.ok().map(|index| &self.files[index])
    }

    pub(super) fn files_below(&self, directory: &str) -> impl Iterator<Item = &PackageFile> {
        let prefix = if directory.is_empty() { String::new() } else { format!("{directory}/") };
        let first = self.files.partition_point(|file| file.path < prefix);
        self.files[first..].iter().take_while(move |file| file.path.starts_with(&prefix))
    }

    /// `path` without links, `.` and `..`. Nothing need be there.
    pub fn resolve(&self, path: &str) -> Result<String, String> {
        let mut remaining: Vec<_> = path.rsplit('/').collect();
        let (mut resolved, mut links) = (Vec::new(), 0);
        while let Some(name) = remaining.pop() {
            match name {
                "" | "." => continue,
                ".." => {
                    resolved.pop().ok_or_else(|| format!("{path} leads out of the repository"))?;
                    continue;
                }
                _ => resolved.push(name),
            }
            let Some(link) =
                self.file(&resolved.join("/")).filter(|it| it.kind == PackageFileKind::Link)
            else {
                continue;
            };
            if link.target.starts_with('/') {
                return Err(format!("{path} leads out of the repository"));
            }
            links += 1;
            if links > MOST_LINKS_IN_A_PATH {
                return Err(format!("{path} leads back to itself"));
            }
            resolved.pop();
            remaining.extend(link.target.rsplit('/'));
        }
        Ok(resolved.join("/"))
    }

    /// Every path that a consumer gets, with the file that it holds. A link to nothing is left out.
    pub fn without_links(&self) -> Result<Vec<(String, &PackageFile)>, String> {
        let mut expansion =
            Expansion { package: self, files: Vec::new(), trail: Vec::new(), steps: 0 };
        for file in &self.files {
            expansion.add(file.path.clone(), file)?;
        }
        expansion.files.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(expansion.files)
    }
}

struct Expansion<'a> {
    package: &'a Package,
    files: Vec<(String, &'a PackageFile)>,
    /// The links to directories that are being followed.
    trail: Vec<&'a str>,
    steps: usize,
}

impl<'a> Expansion<'a> {
    fn add(&mut self, path: String, file: &'a PackageFile) -> Result<(), String> {
        self.steps += 1;
        if self.steps > limits::PACKAGE_FILES {
            return Err(format!("with its links it has more than {} files", limits::PACKAGE_FILES));
        }
        if file.kind != PackageFileKind::Link {
            self.files.push((path, file));
            return Ok(());
        }
        let target = self.package.resolve(&file.path)?;
        if let Some(linked) = self.package.file(&target) {
            self.files.push((path, linked));
            return Ok(());
        }
        self.trail.push(&file.path);
        let is_loop = self.trail.iter().any(|link| is_within(link, &target));
        if is_loop || self.trail.len() > MOST_LINKS_IN_A_PATH {
            return Err(format!("{} leads back to itself", file.path));
        }
        for inner in self.package.files_below(&target) {
            self.add(join_path(&path, below(&inner.path, &target).unwrap_or_default()), inner)?;
        }
        self.trail.pop();
        Ok(())
    }
}
