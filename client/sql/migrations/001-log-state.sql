-- What this user has verified of one registry's log. It has one row, once anything has been read.
CREATE TABLE head (
    one  INTEGER PRIMARY KEY CHECK (one = 1),
    size INTEGER NOT NULL,
    edge TEXT NOT NULL, -- the hashes of the tree's last complete subtrees, lowest first, with a space after each
    keys TEXT NOT NULL  -- the newest key list, as it was signed
) STRICT;

-- The entry that revoked or recalled a release, or took capabilities from it. A recall's row goes when the release is
-- published again.
CREATE TABLE withdrawals (
    name     TEXT PRIMARY KEY,
    entry    TEXT NOT NULL,
    position INTEGER NOT NULL -- in the log; 0 if it may be of the log before a restore
) STRICT, WITHOUT ROWID;

-- Attestations' statements that were looked for in the log.
CREATE TABLE statements (
    hash       TEXT PRIMARY KEY,
    missing_at INTEGER -- the size of the log that lacked it; NULL if it was found
) STRICT, WITHOUT ROWID;
