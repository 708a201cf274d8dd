//! How many requests a plan makes of a server.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::*;
use crate::support::{Backend, Server, Workspace, proxy};

under_both_clis!(
    two_hundred_upgrades_take_at_most_600,
    module_releases_takes_the_same_few_at_any_size
);

/// The returned function gives the number of requests since it was last called.
fn counted(w: &mut Workspace) -> (Server, impl Fn() -> usize + use<>) {
    let (server, count) = (Backend::Http.attach(w).unwrap(), Arc::new(AtomicUsize::new(0)));
    let counter = Arc::clone(&count);
    let counting = move |request: proxy::Request| {
        counter.fetch_add(1, Ordering::Relaxed);
        Some(request.forward())
    };
    w.set("PO_API_URL", proxy::start(&server.url, counting));
    (server, move || count.swap(0, Ordering::Relaxed))
}

fn two_hundred_upgrades_take_at_most_600(mut w: Workspace) {
    let each = |name, number| {
        let more = format!("count = 200\n{}", status("default", "release"));
        version(name, "po_module_catalogue_entry.m[count.index].id", number, &more)
    };
    let modules = r#"resource "po_module_catalogue_entry" "m" {
  count = 200
  id = "m${count.index}"
  resource_type = po_resource_type.net_type.id
}"#;
    w.config(&[&module("net"), modules, &each("old", "1.0.0")])
        .tf("apply -auto-approve")
        .succeeded();
    w.sh("octl create project shop; octl create environment-type live; octl create environment shop eu --set env_type_id=live").succeeded();

    let (_server, requests) = counted(&mut w);
    w.config(&[&module("net"), modules, &each("old", "1.0.0"), &each("new", "1.1.0")]);
    w.tf("plan").succeeded().says("200 to add").says("Environments are affected");
    let count = requests();
    assert!((400..=600).contains(&count), "{count}");
}

fn module_releases_takes_the_same_few_at_any_size(w: Workspace) {
    let counts = [3, 300].map(|size| {
        let mut w = Workspace::new(w.cli);
        let (_server, requests) = counted(&mut w);
        let numbers: Vec<_> = (0..2 * size).map(|minor| format!("1.{minor}.0")).collect();
        let numbers: Vec<_> = numbers.iter().map(String::as_str).collect();
        let run = |declared: usize, command| {
            w.config(&[&releases(numbers[declared - 1], &numbers[..declared])])
                .tf(command)
                .succeeded();
            requests()
        };
        let counts = [
            run(size, "apply -auto-approve"),
            run(size, "plan"),
            run(2 * size, "apply -auto-approve"),
        ];
        w.remove("terraform.tfstate");
        (counts, run(2 * size, "plan"))
    });
    println!("{counts:?}");
    assert_eq!(counts[0], counts[1]);
    assert!(counts[0].0[1] <= 2, "{counts:?}");
}
