-- Orders a module's versions by number without reading them all.

ALTER TABLE versions ADD COLUMN sort_key TEXT COLLATE {BYTEWISE} NOT NULL DEFAULT '';
CREATE INDEX versions_by_number ON versions (module_uuid, sort_key);
