-- The number under which a definition that a rollback has published again was first published.

ALTER TABLE versions ADD COLUMN republished_from TEXT;
CREATE INDEX versions_by_original ON versions (module_uuid, republished_from)
    WHERE republished_from IS NOT NULL;
