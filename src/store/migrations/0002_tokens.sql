-- Tokens for the HTTP API. Only a hash of each secret is kept.

CREATE TABLE tokens (
    org              TEXT NOT NULL,
    name             TEXT NOT NULL,
    secret_hash      TEXT NOT NULL UNIQUE,
    actor            TEXT NOT NULL,
    permissions      TEXT NOT NULL,
    created_at       TEXT NOT NULL,
    PRIMARY KEY (org, name)
);
