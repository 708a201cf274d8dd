-- The number of the version whose definition a rollback has published again.

ALTER TABLE versions ADD COLUMN republished_from TEXT;
