-- Projects, environments, recorded deployments and pins.
--
-- `record` holds an object's JSON; the other columns are what queries and constraints need.

CREATE TABLE projects (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);

CREATE TABLE environment_types (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);

-- A deleted environment keeps its row, because deployments and pins refer to it for ever.
CREATE TABLE environments (
    uuid             TEXT NOT NULL PRIMARY KEY,
    org              TEXT NOT NULL,
    project_id       TEXT NOT NULL,
    id               TEXT NOT NULL,
    environment_type TEXT NOT NULL,
    record           TEXT NOT NULL,
    deleted_at       TEXT,
    last_success     TEXT,
    -- When the last success was recorded; NULL if there is none, or a failure has followed it.
    observed_at      TEXT
);
CREATE UNIQUE INDEX live_environments ON environments (org, project_id, id)
    WHERE deleted_at IS NULL;

CREATE TABLE deployments (
    sequence         {SERIAL},
    id               TEXT NOT NULL UNIQUE,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    record           TEXT NOT NULL
);
CREATE INDEX deployments_by_environment ON deployments (environment_uuid, sequence);

CREATE TABLE deployed_versions (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    PRIMARY KEY (deployment_id, module_uuid, version_uuid)
);
CREATE INDEX deployed_versions_by_version ON deployed_versions (version_uuid);

CREATE TABLE pins (
    sequence         {SERIAL},
    id               TEXT NOT NULL UNIQUE,
    org              TEXT NOT NULL,
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    status           TEXT NOT NULL,
    record           TEXT NOT NULL
);
CREATE UNIQUE INDEX one_live_pin ON pins (environment_uuid, module_uuid) WHERE status != 'removed';
CREATE INDEX pins_by_environment ON pins (environment_uuid);
CREATE INDEX pins_by_module ON pins (module_uuid, version_uuid);

CREATE TABLE pin_events (
    sequence         {SERIAL},
    pin_id           TEXT NOT NULL REFERENCES pins (id),
    revision         BIGINT NOT NULL,
    record           TEXT NOT NULL,
    UNIQUE (pin_id, revision)
);

-- The project or environment that a token is limited to, as JSON.
ALTER TABLE tokens ADD COLUMN scope TEXT;
