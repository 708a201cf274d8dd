//! The model's environments: deployments, pins and resolution on top of random releases.

use std::collections::BTreeSet;

use fastrand::Rng;
use uuid::Uuid;

use super::reference::ModelModule;
use super::{Model, run};
use crate::domain::environments::DeploymentStatus::{Failed, Succeeded};
use crate::domain::environments::{BulkAction, PinFilter, Removal};
use crate::testing::suite::fleet::select;
use crate::testing::suite::world::*;

on_every_backend!(environments_agree_with_the_model);

/// One environment, as far as the first module goes.
#[derive(Clone, Debug, Default)]
struct ModelEnvironment {
    name: String,
    uuid: Uuid,
    runs: Vec<&'static str>,
    known: bool,
    pin: Option<&'static str>,
}

impl ModelEnvironment {
    fn sole(&self) -> Option<&'static str> {
        (self.known && self.runs.len() == 1).then(|| self.runs[0])
    }

    fn verdict(
        &self,
        module: &ModelModule,
        asked: Option<&'static str>,
        confirmed: bool,
    ) -> String {
        let Some(number) = asked.or(self.pin).or(module.holder("default")) else {
            return if module.versions.is_empty() { "empty_module" } else { "no_default" }.into();
        };
        let basis = match (module.find(number).unwrap().status, self.pin) {
            (_, Some(pinned)) if pinned != number => return "pin_conflict".into(),
            _ if module.archived && !self.runs.contains(&number) => return "archived".into(),
            ("defective", Some(_)) if !confirmed => return "confirmation_required".into(),
            (_, Some(_)) => "pin",
            ("default", None) => "default",
            ("proposed", None) => "explicit",
            (status, None) => return status.into(),
        };
        format!("{number} by {basis}")
    }
}

async fn environments_agree_with_the_model(w: World) {
    let mut seen = BTreeSet::new();
    for seed in 0..8 {
        let (mut rng, mut model) = (Rng::with_seed(seed), Model::default());
        let names = ["a", "b"].map(|name| format!("{name}{seed}"));
        let (net, module_uuid) = (&*names[0], w.add_module(&names[0]).await.uuid);
        w.add_module(&names[1]).await;
        let mut sites = Vec::new();
        for name in &names {
            sites.push(ModelEnvironment {
                name: name.clone(),
                uuid: w.add_environment(name).await.uuid,
                ..ModelEnvironment::default()
            });
        }
        let uuids = [sites[0].uuid, sites[1].uuid];

        for index in 0..100 {
            let context = format!("seed {seed}, step {index}: {sites:?} with {:?}", model.0[0]);
            let numbers: Vec<_> =
                model.0[0].versions.iter().rev().take(3).map(|version| version.number).collect();
            let is_defective = |number| model.0[0].find(number).unwrap().status == "defective";
            let (site, confirm) = (rng.usize(..2), rng.bool());
            match (rng.u8(..12), rng.choice(&numbers)) {
                (0..2, Some(_)) => {
                    let (count, known) = (rng.choice([0, 1, 1, 1, 1, 2]).unwrap(), rng.u8(..5) > 0);
                    let runs = rng.choose_multiple(numbers.iter().copied(), count);
                    let versions: Vec<_> = runs.iter().map(|number| (net, *number)).collect();
                    w.record(&sites[site].name, if known { Succeeded } else { Failed }, &versions)
                        .await
                        .unwrap();
                    sites[site].known = known;
                    sites[site].runs = if known { runs } else { sites[site].runs.clone() };
                }
                (2..4, Some(any)) => {
                    let (site, number) = (&mut sites[site], *any);
                    let number = site.sole().filter(|_| rng.u8(..4) > 0).unwrap_or(number);
                    let allowed = site.sole() == Some(number)
                        && site.pin.is_none()
                        && (confirm || !is_defective(number));
                    let mut new = w.new_pin(&site.name, net, number).await;
                    new.confirm_defective_version_uuid = confirm.then_some(new.version_uuid);
                    let outcome = w.create_pin(&new, &key()).await;
                    assert_eq!(outcome.is_ok(), allowed, "{context}: {outcome:?}");
                    site.pin = site.pin.or(allowed.then_some(number));
                }
                (4, _) if confirm => {
                    let pin = w
                        .pins(PinFilter {
                            environment_uuid: Some(uuids[site]),
                            ..Default::default()
                        })
                        .await
                        .unwrap()
                        .pop();
                    assert_eq!(pin.is_some(), sites[site].pin.take().is_some(), "{context}");
                    if let Some(pin) = pin {
                        w.remove_pin(pin.id, Removal::Unpin, &decision_at(1), &key())
                            .await
                            .unwrap();
                    }
                }
                (5, _) => {
                    let eligible = |site: &ModelEnvironment| {
                        if confirm {
                            site.sole().is_some_and(|number| {
                                site.pin.map_or(!is_defective(number), |pinned| pinned == number)
                            })
                        } else {
                            site.pin.is_some()
                        }
                    };
                    let action = if confirm { BulkAction::Pin } else { BulkAction::Unpin };
                    let done = w.bulk(&select(action, module_uuid, &uuids)).await.is_ok();
                    assert_eq!(done, sites.iter().all(eligible), "{context}");
                    seen.insert(format!("bulk {done}"));
                    sites
                        .iter_mut()
                        .filter(|_| done)
                        .for_each(|site| site.pin = site.sole().filter(|_| confirm));
                }
                _ => {
                    let command = model.random_command(&mut rng);
                    assert_eq!(
                        run(&w, &names, &command, &key()).await.is_ok(),
                        model.after(&command).is_some(),
                        "{context}"
                    );
                    model = model.after(&command).unwrap_or(model);
                }
            }

            let (site, asked) =
                (&sites[rng.usize(..2)], rng.choice(&numbers).copied().filter(|_| rng.bool()));
            let confirmed = match site.pin.filter(|_| confirm) {
                Some(pinned) => vec![w.get(net, pinned).await.uuid],
                None => Vec::new(),
            };
            let verdict = w
                .verdict(
                    &site.name,
                    &asked.map_or(net.into(), |number| format!("{net}@{number}")),
                    &confirmed,
                )
                .await;
            assert_eq!(verdict, site.verdict(&model.0[0], asked, confirm), "{context}");
            seen.insert(verdict.rsplit(' ').next().unwrap().to_owned());
            if let Some(number) = asked {
                let usage = w.usage(&id(net), &id(number)).await.unwrap();
                let count = |holds: &dyn Fn(&ModelEnvironment) -> bool| {
                    sites.iter().filter(|site| holds(site)).count()
                };
                assert_eq!(
                    usage.active_environment_count,
                    count(&|site| site.known && site.runs.contains(&number)),
                    "{context}"
                );
                assert_eq!(usage.active_pins, count(&|site| site.pin == Some(number)), "{context}");
                assert_eq!(
                    count(&|site| usage.unknown_environments.contains(&site.uuid) == site.known),
                    0,
                    "{context}"
                );
            }
        }
    }
    assert_eq!(seen.len(), 12, "every basis, refusal and bulk outcome came up: {seen:?}");
}
