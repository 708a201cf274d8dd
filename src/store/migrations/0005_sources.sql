-- Finding a version by its source, and deployments that could not name one.

CREATE TABLE version_sources (
    org              TEXT NOT NULL,
    -- `module_source` without its query, or as much of it as an index can hold.
    address          TEXT NOT NULL,
    version_uuid     TEXT NOT NULL PRIMARY KEY REFERENCES versions (uuid)
);
CREATE INDEX version_sources_by_address ON version_sources (org, address);

CREATE TABLE unknown_modules (
    deployment_id    TEXT NOT NULL REFERENCES deployments (id),
    module_uuid      TEXT NOT NULL,
    PRIMARY KEY (deployment_id, module_uuid)
);

-- Lets a version's latest deployments be read without sorting all of them.
ALTER TABLE deployed_versions ADD COLUMN deployment_sequence BIGINT NOT NULL DEFAULT 0;
UPDATE deployed_versions
    SET deployment_sequence = (SELECT sequence FROM deployments WHERE id = deployment_id);
DROP INDEX deployed_versions_by_version;
CREATE INDEX deployed_versions_by_version ON deployed_versions (version_uuid, deployment_sequence);
