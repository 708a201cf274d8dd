-- Facts about releases that were worked out from history each time.

ALTER TABLE versions ADD COLUMN deprecation_cause TEXT CHECK (deprecation_cause IN
    ('superseded', 'history', 'rolled_back', 'withdrawn', 'never_promoted'));
-- The name of the tag that it was published from, and the time of its commit.
ALTER TABLE versions ADD COLUMN source_tag TEXT;

-- The version that a rollback restores.
ALTER TABLE modules ADD COLUMN predecessor TEXT;
-- Each Default that was rolled back or marked Defective, and when.
ALTER TABLE modules ADD COLUMN incidents TEXT NOT NULL DEFAULT '[]';

DROP INDEX restores;

-- The addresses of a repository that was renamed.
CREATE TABLE repository_aliases (
    module_uuid      TEXT NOT NULL REFERENCES modules (uuid),
    repository       TEXT NOT NULL,
    PRIMARY KEY (module_uuid, repository)
);

-- Only 0.2.0 made this table. Without it, that release refuses a newer store.
DROP TABLE IF EXISTS octl_compatibility;
