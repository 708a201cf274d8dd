-- What the roots of each repository declare. It is identified when it is read, so that a version
-- that is published later needs no new scan.

CREATE TABLE scans (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    roots            BIGINT NOT NULL,
    scanned_at       TEXT NOT NULL,
    PRIMARY KEY (org, repository)
);

-- Each has evidence or a problem.
CREATE TABLE scanned_sources (
    org              TEXT NOT NULL,
    repository       TEXT NOT NULL,
    source_number    BIGINT NOT NULL,
    evidence         TEXT,
    problem          TEXT,
    sites            TEXT NOT NULL,
    PRIMARY KEY (org, repository, source_number)
);
