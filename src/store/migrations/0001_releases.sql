-- Resource types, module providers, modules, versions, their history and command receipts.
--
-- Both databases run this text. {SERIAL} stands for an ever-growing primary key. UUIDs, times and
-- JSON are TEXT, so that rows can move between the two unchanged.

CREATE TABLE resource_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    interface        TEXT NOT NULL,
    status           TEXT NOT NULL CHECK (status IN ('active', 'archived')),
    revision         BIGINT NOT NULL,
    created_at       TEXT NOT NULL,
    archival         TEXT NOT NULL,
    PRIMARY KEY (org, id)
);

CREATE TABLE module_providers (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    settings         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);

CREATE TABLE modules (
    uuid             TEXT NOT NULL PRIMARY KEY,
    org              TEXT NOT NULL,
    slug             TEXT NOT NULL,
    resource_type    TEXT NOT NULL,
    metadata         TEXT NOT NULL,
    status           TEXT NOT NULL CHECK (status IN ('active', 'archived')),
    revision         BIGINT NOT NULL,
    current_default  TEXT,
    previous_default TEXT,
    latest_default   TEXT,
    promotions       BIGINT NOT NULL,
    created_at       TEXT NOT NULL,
    archival         TEXT NOT NULL,
    UNIQUE (org, slug),
    FOREIGN KEY (org, resource_type) REFERENCES resource_types (org, id)
);
CREATE INDEX modules_by_type ON modules (org, resource_type);

CREATE TABLE catalogue_events (
    sequence         {SERIAL},
    org              TEXT NOT NULL,
    subject          TEXT NOT NULL,
    event_type       TEXT NOT NULL,
    actor            TEXT NOT NULL,
    actor_name       TEXT NOT NULL,
    reason           TEXT NOT NULL,
    created_at       TEXT NOT NULL
);
CREATE INDEX catalogue_events_by_subject ON catalogue_events (org, subject);

CREATE TABLE versions (
    sequence         {SERIAL},
    uuid             TEXT NOT NULL UNIQUE,
    module_uuid      TEXT NOT NULL REFERENCES modules (uuid),
    number           TEXT NOT NULL,
    generation       TEXT NOT NULL,
    status           TEXT NOT NULL
                     CHECK (status IN ('proposed', 'default', 'deprecated', 'defective')),
    revision         BIGINT NOT NULL,
    artifact_digest  TEXT NOT NULL,
    source_revision  TEXT NOT NULL,
    release_notes    TEXT NOT NULL,
    publisher        TEXT NOT NULL,
    publisher_name   TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    UNIQUE (module_uuid, number)
);
CREATE UNIQUE INDEX one_proposed_and_one_default ON versions (module_uuid, status)
    WHERE status IN ('proposed', 'default');
CREATE INDEX versions_by_status ON versions (module_uuid, status, sequence);

-- Apart from `versions`, so that a change of status does not rewrite a megabyte of source.
CREATE TABLE version_contents (
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid),
    content          TEXT NOT NULL
);

-- Published definitions are permanent, so what they name can never be deleted.
CREATE TABLE types_in_history (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    PRIMARY KEY (org, id),
    FOREIGN KEY (org, id) REFERENCES resource_types (org, id)
);

CREATE TABLE providers_in_history (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    PRIMARY KEY (org, name),
    FOREIGN KEY (org, name) REFERENCES module_providers (org, name)
);

CREATE TABLE version_events (
    sequence         {SERIAL},
    id               TEXT NOT NULL,
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    from_status      TEXT,
    to_status        TEXT NOT NULL,
    revision         BIGINT NOT NULL,
    actor            TEXT NOT NULL,
    actor_name       TEXT NOT NULL,
    reason           TEXT,
    correlation_id   TEXT,
    payload          TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    UNIQUE (version_uuid, revision)
);
CREATE INDEX version_events_by_module ON version_events (module_uuid, sequence);

CREATE TABLE receipts (
    org              TEXT NOT NULL,
    scope            TEXT NOT NULL,
    idempotency_key  TEXT NOT NULL,
    fingerprint      TEXT NOT NULL,
    response         TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, scope, idempotency_key)
);
