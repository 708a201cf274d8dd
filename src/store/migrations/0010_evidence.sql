-- What environments hold, from the evidence of their calls.

-- Each piece of evidence once, under its hash, however many deployments have it.
CREATE TABLE evidence (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, id)
);

-- Finds a version by its content. `directory` is in its package.
CREATE TABLE version_keys (
    org              TEXT NOT NULL,
    content_key      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    directory        TEXT NOT NULL,
    PRIMARY KEY (org, content_key, version_uuid, directory)
);
INSERT INTO version_keys
    SELECT org, 'digest ' || artifact_digest, v.uuid, '' FROM versions v
    JOIN modules m ON m.uuid = module_uuid WHERE artifact_digest != '';
INSERT INTO version_keys
    SELECT org, 'commit ' || source_revision, v.uuid, '' FROM versions v
    JOIN modules m ON m.uuid = module_uuid WHERE length(source_revision) IN (40, 64);

-- An environment without a row holds what its last success named.
CREATE TABLE holdings (
    environment_uuid TEXT NOT NULL PRIMARY KEY REFERENCES environments (uuid),
    record           TEXT NOT NULL
);

-- The next three follow from `holdings` and the catalogue.

CREATE TABLE held_versions (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    version_uuid     TEXT NOT NULL REFERENCES versions (uuid),
    -- 0 if only an apply that has not succeeded has it.
    is_applied       BIGINT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid, version_uuid)
);
CREATE INDEX held_versions_by_module ON held_versions (module_uuid, version_uuid);
INSERT INTO held_versions
    SELECT uuid, module_uuid, version_uuid, 1
    FROM environments JOIN deployed_versions ON deployment_id = last_success;

CREATE TABLE held_unknown_modules (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    module_uuid      TEXT NOT NULL,
    PRIMARY KEY (environment_uuid, module_uuid)
);
INSERT INTO held_unknown_modules
    SELECT uuid, module_uuid FROM environments JOIN unknown_modules ON deployment_id = last_success;
DROP TABLE unknown_modules;

-- Finds the environments whose calls a new version may identify.
CREATE TABLE held_keys (
    environment_uuid TEXT NOT NULL REFERENCES environments (uuid),
    call_key         TEXT NOT NULL,
    PRIMARY KEY (environment_uuid, call_key)
);
CREATE INDEX held_keys_by_key ON held_keys (call_key);

-- The state that the environment belongs to, as JSON, and what finds that state again.
ALTER TABLE environments ADD COLUMN origin TEXT;
ALTER TABLE environments ADD COLUMN state_lineage TEXT;
CREATE INDEX environments_by_lineage ON environments (state_lineage);

-- A deployment without evidence cannot tell of a module whose first version came later. This is
-- the sequence of the last version before it, and -1 where there is evidence.
ALTER TABLE environments ADD COLUMN blind_after BIGINT NOT NULL DEFAULT -1;
UPDATE environments SET blind_after = (
    SELECT coalesce(max(sequence), 0) FROM versions
    WHERE replace(created_at, 'Z', '') COLLATE {BYTEWISE} <= replace(observed_at, 'Z', '')
) WHERE observed_at IS NOT NULL;
