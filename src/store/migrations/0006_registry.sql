-- The module registry.

ALTER TABLE tokens ADD COLUMN registry_gate TEXT NOT NULL DEFAULT 'protect';

-- Keys that all servers of a store share. Each is made when it is first needed.
CREATE TABLE signing_keys (
    purpose          TEXT NOT NULL PRIMARY KEY,
    secret           TEXT NOT NULL
);
