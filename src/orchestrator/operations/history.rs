//! Reading a module's versions, and what has happened to them.

use super::*;
use crate::domain::access::Permission::*;
use crate::domain::environments::Usage;
use crate::domain::feed::{FeedPage, FeedQuery};
use crate::domain::versions::{
    Comparison, Detail, Event, ModuleReleases, ModuleState, ReleasesQuery, SupportLine,
    VersionFilter,
};
use crate::domain::{ModuleRef, VersionRef};

query_parameters!(ReleasesQuery {
    include_usage: "include_usage" as boolean,
    include_digests: "include_digests" as boolean,
});
query_parameters!(VersionFilter {
    include_deprecated: "include_deprecated" as boolean,
    include_defective: "include_defective" as boolean,
});
query_parameters!(FeedQuery {
    module: "module" as string,
    since: "since" as string,
    until: "until" as string,
    kind: "kind" as string,
    after: "after" as string,
    before: "before" as string,
    latest: "latest" as boolean,
    per_page: "per_page" as integer,
});

operations! {
    struct ReadModuleState "Read the latest Default and the candidate of a module":
        GET "/modules/{module}/state" => OK
    fn module_state(#[InPath] module: &ModuleRef) -> ModuleState;
    requires all([ModuleRead, VersionRead]);
    runs |engine| engine.glance(|work| work.module_state(module));

    struct ReadReleases "Read the status of every version of a module": GET "/modules/{module}/releases" => OK
    fn releases(#[InPath] module: &ModuleRef, #[InQuery] query: ReleasesQuery) -> ModuleReleases;
    requires all([ModuleRead, VersionRead]);
    runs |engine| engine.read(|work| work.releases(module, *query));

    struct ListVersions "List versions": GET "/modules/{module}/versions" => OK
    /// Newest first.
    fn versions(
        #[InPath] module: &ModuleRef,
        #[InQuery] filter: VersionFilter,
        #[InQuery] page: &PageRequest,
    ) -> Page<Detail>;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.versions(module, *filter, page));

    struct ReadVersion "Read a version": GET "/modules/{module}/versions/{version}" => OK
    fn version(#[InPath] module: &ModuleRef, #[InPath] version: &VersionRef) -> Detail;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.detail(module, version));

    struct ReadVersionEvents "Read the history of a version":
        GET "/modules/{module}/versions/{version}/events" => OK
    /// Oldest first.
    fn events(#[InPath] module: &ModuleRef, #[InPath] version: &VersionRef) -> Vec<Event>;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.events(module, version));

    struct ReadUsage "Read the usage of a version": GET "/modules/{module}/versions/{version}/usage" => OK
    fn usage(#[InPath] module: &ModuleRef, #[InPath] version: &VersionRef) -> Usage;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.usage(module, version));

    struct CompareVersions "Compare two versions":
        GET "/modules/{module}/versions/{version}/compare/{other}" => OK
    fn compare(
        #[InPath] module: &ModuleRef,
        #[InPath] version: &VersionRef,
        #[InPath] other: &VersionRef,
    ) -> Comparison;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| {
        Ok(Comparison::between(work.detail(module, version)?, work.detail(module, other)?))
    });

    struct ListSupportLines "List the supported lines of a module": GET "/modules/{module}/support-lines" => OK
    /// Lowest first, and also those whose last day has passed.
    fn support_lines(#[InPath] module: &ModuleRef) -> Vec<SupportLine>;
    requires all([VersionRead]);
    runs |engine| engine.read(|work| work.support_lines(module));

    struct ReadFeed "Read the feed of events": GET "/events" => OK
    /// Only the events that the caller may read.
    fn feed(#[InQuery] query: &FeedQuery) -> FeedPage;
    requires all([]);
    runs |engine| engine.read(|work| work.feed(query));
}
