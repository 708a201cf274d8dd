-- The event feed, webhooks, tokens that expire, and the console's sessions.
--
-- Times that are compared are BIGINT microseconds.

-- Rows are added just before the commit and under a lock, so `sequence` is in commit order.
CREATE TABLE feed (
    sequence         {SERIAL},
    org              TEXT NOT NULL,
    topic            TEXT NOT NULL,
    module_id        TEXT,
    project_uuid     TEXT,
    environment_uuid TEXT,
    -- The latest time of this event and all before it, whatever each writer's clock said.
    reached_at       BIGINT NOT NULL,
    record           TEXT NOT NULL
);
CREATE INDEX feed_in_order ON feed (org, sequence);
CREATE INDEX feed_by_time ON feed (org, reached_at, sequence);
CREATE INDEX feed_by_module ON feed (org, module_id, sequence) WHERE module_id IS NOT NULL;
CREATE INDEX feed_by_project ON feed (project_uuid, sequence) WHERE project_uuid IS NOT NULL;

CREATE TABLE webhooks (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    url              TEXT NOT NULL,
    secret           TEXT NOT NULL,
    format           TEXT NOT NULL,
    events           TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    delivered        BIGINT NOT NULL,
    last_delivery_at TEXT,
    failures         BIGINT NOT NULL,
    last_failure     TEXT,
    last_failure_at  TEXT,
    -- No server but `holder` posts before this time: it is at work, or the endpoint has failed.
    busy_until       BIGINT NOT NULL DEFAULT 0,
    holder           TEXT,
    PRIMARY KEY (org, name)
);

ALTER TABLE tokens ADD COLUMN expires_at TEXT;
ALTER TABLE tokens ADD COLUMN last_used_at TEXT;
ALTER TABLE tokens ADD COLUMN overlap_until TEXT;
ALTER TABLE tokens ADD COLUMN previous_hash TEXT;
CREATE INDEX tokens_by_previous_hash ON tokens (previous_hash);

CREATE TABLE sessions (
    secret_hash      TEXT NOT NULL PRIMARY KEY,
    token_hash       TEXT NOT NULL,
    ends_at          BIGINT NOT NULL
);

-- Forms between Review and Publish.
CREATE TABLE drafts (
    form_key         TEXT NOT NULL PRIMARY KEY,
    fields           TEXT NOT NULL,
    ends_at          BIGINT NOT NULL
);
