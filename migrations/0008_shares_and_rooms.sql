-- +goose Up

-- A share lets whoever has its token read one replay.
CREATE TABLE shares (
    id         TEXT PRIMARY KEY,
    token      TEXT NOT NULL UNIQUE,
    replay     TEXT NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
    created_at TEXT NOT NULL
);
CREATE INDEX shares_by_replay ON shares (replay);

-- Who may steer a replay's room, kept so that a restart does not change it.
CREATE TABLE rooms (
    replay   TEXT PRIMARY KEY REFERENCES replays (id) ON DELETE CASCADE,
    leader   TEXT NOT NULL,
    steerers TEXT NOT NULL -- a JSON array
);
