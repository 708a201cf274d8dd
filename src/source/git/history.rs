//! What lies between two commits.

use std::collections::{HashMap, HashSet, VecDeque};

use super::Repository;
use crate::error::Result;
use crate::files;

const LIST_COMMITS: &[&str] =
    &["rev-list", "--no-merges", "--no-commit-header", "--encoding=UTF-8"];

#[derive(Default)]
pub(super) struct HistoryCache {
    parents: HashMap<String, Vec<String>>,
    /// The path that was last asked about, and from its second time the subject of each commit
    /// that touched it.
    subjects: Option<(String, Option<HashMap<String, String>>)>,
}

impl Repository {
    fn parents(&self, commit: String) -> Vec<String> {
        let read = |commit: &String| {
            let raw = self.object(commit, "commit").ok().flatten().unwrap_or_default();
            let text = files::output_text(&raw);
            let header = text.lines().take_while(|line| !line.is_empty());
            header.filter_map(|line| Some(line.strip_prefix("parent ")?.to_owned())).collect()
        };
        self.cache().history.parents.entry(commit).or_insert_with_key(read).clone()
    }

    pub fn is_ancestor(&self, earlier: &str, later: &str) -> bool {
        let (mut queue, mut seen) = (VecDeque::from([later.to_owned()]), HashSet::new());
        while let Some(commit) = queue.pop_front() {
            if commit == earlier {
                return true;
            }
            queue.extend(self.parents(commit).into_iter().filter(|it| seen.insert(it.clone())));
        }
        false
    }

    /// Whether a shallow clone lacks some of the commits after `since` up to `commit`.
    pub fn lacks_history(&self, since: Option<&str>, commit: &str) -> Result<bool> {
        Ok(self.is_shallow
            && !self.text(&["rev-list", "--max-parents=0", &range(since, commit)])?.is_empty())
    }

    /// The subjects of the commits after `since` that touched `path`, newest first.
    pub fn subjects(&self, since: Option<&str>, commit: &str, path: &str) -> Result<Vec<String>> {
        let path = if path.is_empty() { "." } else { path };
        let listing = match self.subjects_from_memory(since, commit, path)? {
            Some(listing) => listing,
            None => {
                let rest = ["--topo-order", "--format=%s", &range(since, commit), "--", path];
                self.text(&[LIST_COMMITS, &rest].concat())?
            }
        };
        Ok(listing.trim_end().lines().map(str::to_owned).collect())
    }

    /// Asking twice about one path is how a backfill starts, so git then lists its whole history
    /// once. That answers for any range without a merge; which side of one counts, only git can say.
    fn subjects_from_memory(
        &self,
        since: Option<&str>,
        commit: &str,
        path: &str,
    ) -> Result<Option<String>> {
        let last = self.cache().history.subjects.replace((path.into(), None));
        let Some((_, mut known)) = last.filter(|(last, _)| last == path) else { return Ok(None) };
        let commits = since.and_then(|since| self.straight_line(since, commit));
        if commits.is_some() && known.is_none() {
            known = Some(self.all_subjects(path)?);
        }
        let listing = commits.zip(known.as_ref()).map(|(commits, known)| {
            commits.iter().filter_map(|it| known.get(it)).map(|it| format!("{it}\n")).collect()
        });
        self.cache().history.subjects = Some((path.into(), known));
        Ok(listing)
    }

    fn all_subjects(&self, path: &str) -> Result<HashMap<String, String>> {
        let rest = ["--full-history", "--format=%H %s", "--tags", "--", path];
        let listing = self.bytes(&[LIST_COMMITS, &rest].concat())?;
        let listing = files::output_text(&listing);
        let pairs = listing.lines().filter_map(|line| line.split_once(' '));
        // Git prints no line for an empty subject.
        Ok(pairs.filter(|it| !it.1.is_empty()).map(|(id, it)| (id.into(), it.into())).collect())
    }

    /// The commits after `since`, newest first, unless one of them is a merge.
    fn straight_line(&self, since: &str, commit: &str) -> Option<Vec<String>> {
        let (mut line, mut next) = (Vec::new(), commit.to_owned());
        while next != since {
            let [parent] = self.parents(next.clone()).try_into().ok()?;
            line.push(std::mem::replace(&mut next, parent));
        }
        Some(line)
    }
}

fn range(since: Option<&str>, commit: &str) -> String {
    since.map_or_else(|| commit.to_owned(), |since| format!("{since}..{commit}"))
}

#[test]
fn a_backfill_gets_the_subjects_that_a_single_release_gets() {
    let dir = tempfile::tempdir().unwrap();
    let script = r#"
        git init -qb main; git config user.name a; git config user.email a@example.com; mkdir m other
        change() { f=$1; shift; echo "$*" >>$f; git add .; git commit -q --allow-empty-message --cleanup=verbatim "$@"; }
        change m/a -m first; git tag 1
        change m/a -m "$(printf '  two \r\nlines \n\nbody')"; change other/a -m elsewhere; change m/a -m ''; change m/a -m 'é %s'; git tag 2; git tag 3
        git checkout -qb side; change m/b -m dropped; git tag 4; change m/b -m 'dropped too'; git tag 5
        git checkout -q main; change m/a -m kept; git merge -qs ours side -m merged; git tag 6
        git config i18n.commitEncoding ISO-8859-1; change m/a -m "$(printf 'caf\351')"; git tag 7
    "#;
    let mut shell = std::process::Command::new("sh");
    assert!(shell.args(["-ec", script]).current_dir(&dir).status().unwrap().success());
    let open = || Repository::open(dir.path()).unwrap();
    let backfill = open();
    let between = |repository: &Repository, since: u8, until: u8, path| {
        let [since, until] =
            [since, until].map(|it| repository.commit_of(&it.to_string()).unwrap());
        repository.subjects(Some(&since), &until, path).unwrap()
    };
    for path in ["m", ""] {
        for (since, until) in itertools::Itertools::tuple_combinations(1..=7) {
            let alone = between(&open(), since, until, path);
            assert_eq!(between(&backfill, since, until, path), alone, "{since}..{until} {path}");
        }
        assert!(backfill.cache().history.subjects.as_ref().unwrap().1.is_some());
    }
    assert_eq!(between(&backfill, 6, 7, ""), ["café"]);
}
