-- Supported lines.

CREATE TABLE support_lines (
    module_uuid      TEXT NOT NULL REFERENCES modules (uuid),
    line             TEXT NOT NULL,
    last_day         TEXT,
    -- Kept up with each change of status, so that resolution does not read the whole line.
    head             TEXT,
    reason           TEXT NOT NULL,
    actor_name       TEXT NOT NULL,
    updated_at       TEXT NOT NULL,
    PRIMARY KEY (module_uuid, line)
);

CREATE INDEX restores ON version_events (module_uuid, sequence)
    WHERE from_status = 'deprecated' AND to_status = 'default';

CREATE INDEX versions_by_module ON versions (module_uuid, sequence);
