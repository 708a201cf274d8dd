-- Trusts, tokens that come from signing in, and more facts about events and webhooks.

CREATE TABLE trusts (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    uuid             TEXT NOT NULL UNIQUE,
    issuer           TEXT NOT NULL,
    record           TEXT NOT NULL,
    PRIMARY KEY (org, name)
);

ALTER TABLE tokens ADD COLUMN grants TEXT NOT NULL DEFAULT '[]';
UPDATE tokens SET grants = '[{"permissions":' || permissions || ',"scope":' || coalesce(scope, 'null')
    || ',"registry_gate":"' || registry_gate || '"}]';
ALTER TABLE tokens DROP COLUMN permissions;
ALTER TABLE tokens DROP COLUMN scope;
ALTER TABLE tokens DROP COLUMN registry_gate;

-- A token from a sign-in is deleted once it has expired. Others have 0, and stay to be renewed.
ALTER TABLE tokens ADD COLUMN sign_in TEXT;
ALTER TABLE tokens ADD COLUMN discard_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX tokens_to_discard ON tokens (discard_at);

-- What a person's consent in the console gives a CLI, to be exchanged once for a token.
CREATE TABLE login_codes (
    code_hash        TEXT NOT NULL PRIMARY KEY,
    session_hash     TEXT NOT NULL,
    challenge        TEXT NOT NULL,
    redirect_uri     TEXT NOT NULL,
    ends_at          BIGINT NOT NULL
);

-- The events that an incident is found by.
ALTER TABLE feed ADD COLUMN incident TEXT;
UPDATE feed SET incident = 'rollback' WHERE record LIKE '%"type":"version.restored"%';
UPDATE feed SET incident = 'defective' WHERE record LIKE '%"type":"version.defective"%';
CREATE INDEX feed_by_incident ON feed (org, incident, sequence) WHERE incident IS NOT NULL;

ALTER TABLE webhooks ADD COLUMN disabled_at TEXT;
