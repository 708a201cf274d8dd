//! Figures for Prometheus.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use super::admission::Admission;
use crate::store::PoolUse;

type MetricLabels<const N: usize> = [(&'static str, String); N];

pub struct Metrics {
    registry: Registry,
    requests: Family<MetricLabels<3>, Counter>,
    durations: Family<MetricLabels<2>, Histogram>,
    waiting: Family<MetricLabels<1>, Gauge>,
    running: Family<MetricLabels<1>, Gauge>,
    slots: Family<MetricLabels<1>, Gauge>,
    pool: Family<MetricLabels<1>, Gauge>,
    pub clients: Gauge,
    pub clients_dropped: Counter,
    pub webhook_failures: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("octl");
        let r = &mut registry;
        let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(0.001, 2.0, 16));
        Self {
            requests: add(r, "requests", "Requests answered", Family::default()),
            durations: add(
                r,
                "request_duration_seconds",
                "Time to answer, with the wait in the queue",
                Family::new_with_constructor(histogram),
            ),
            waiting: add(r, "queue_waiting", "Requests in the queue", Family::default()),
            running: add(r, "queue_running", "Requests that hold a slot", Family::default()),
            slots: add(r, "queue_slots", "Requests that can run at once", Family::default()),
            pool: add(r, "database_connections", "Connections to the database", Family::default()),
            clients: add(
                r,
                "client_connections",
                "Open connections from clients",
                Gauge::default(),
            ),
            clients_dropped: add(
                r,
                "client_connections_dropped",
                "Idle connections closed to make room",
                Counter::default(),
            ),
            webhook_failures: add(
                r,
                "webhook_failures",
                "Failures to post events, or to look for them",
                Counter::default(),
            ),
            registry,
        }
    }

    /// `route` is the pattern and not the path, so that the number of series is bounded.
    pub fn count(&self, method: &str, route: &str, status: u16, elapsed: Duration) {
        let (method, route) = (("method", method.to_owned()), ("route", route.to_owned()));
        self.durations
            .get_or_create(&[method.clone(), route.clone()])
            .observe(elapsed.as_secs_f64());
        self.requests.get_or_create(&[method, route, ("status", status.to_string())]).inc();
    }

    pub fn render(&self, admission: &Admission, pool: PoolUse) -> String {
        let set = |family: &Family<MetricLabels<1>, Gauge>, label, value: &str, count: usize| {
            family.get_or_create(&[(label, value.to_owned())]).set(count as i64);
        };
        for (kind, lane) in [("read", &admission.reads), ("write", &admission.writes)] {
            set(&self.waiting, "kind", kind, lane.waiting());
            set(&self.running, "kind", kind, lane.running());
            set(&self.slots, "kind", kind, lane.slot_count);
        }
        set(&self.pool, "state", "in_use", pool.in_use);
        set(&self.pool, "state", "idle", pool.idle);
        let mut text = String::new();
        _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
