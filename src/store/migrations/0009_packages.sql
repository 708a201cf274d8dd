-- The files of versions. Organisations share nothing, so that none can tell what another holds.

-- A file of up to 256 KiB, or that much of a larger one, as one gzip member.
CREATE TABLE package_chunks (
    org              TEXT NOT NULL,
    sha256           TEXT NOT NULL,
    size             BIGINT NOT NULL,
    content          {BLOB} NOT NULL,
    PRIMARY KEY (org, sha256)
);

-- A row exists only once all the chunks of its files do. Its id is the hash of `listing`.
CREATE TABLE packages (
    org              TEXT NOT NULL,
    id               TEXT NOT NULL,
    -- JSON, compressed.
    listing          {BLOB} NOT NULL,
    PRIMARY KEY (org, id)
);

ALTER TABLE versions ADD COLUMN package_id TEXT;
