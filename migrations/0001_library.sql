-- +goose Up

-- Times are seconds on the recording's clock. A column named *_folded holds
-- case-folded text, for matching in any script.

-- One row for each uploaded file. The columns from `decoding` on come from the
-- decoder, and change together when the replay is decoded again.
CREATE TABLE replays (
    n              INTEGER PRIMARY KEY AUTOINCREMENT,
    id             TEXT NOT NULL UNIQUE,
    sha256         TEXT NOT NULL,
    game           TEXT NOT NULL,
    file_name      TEXT NOT NULL,
    file_size      INTEGER NOT NULL,
    added_at       TEXT NOT NULL,
    title          TEXT NOT NULL DEFAULT '',
    status         TEXT NOT NULL DEFAULT 'decoding',
    tried_revision INTEGER NOT NULL DEFAULT 0,
    attempts       INTEGER NOT NULL DEFAULT 0, -- decodings that the process did not live through
    decoding       INTEGER UNIQUE,
    revision       INTEGER,
    version        TEXT,
    simulated      INTEGER NOT NULL DEFAULT 0,
    map_key        TEXT,
    map_name       TEXT,
    mode           TEXT,
    battle_type    TEXT,
    played_at      TEXT,
    start_t        REAL,
    end_t          REAL,
    battle_start   REAL,
    battle_end     REAL,
    time_limit     REAL,
    packet_count   INTEGER,
    recorder       INTEGER,
    arena_id       TEXT,
    winner_team    INTEGER,
    finish_reason  TEXT,
    map            TEXT, -- JSON
    warnings       TEXT NOT NULL DEFAULT '[]' -- JSON
);
CREATE INDEX replays_by_map ON replays (map_key);

-- What users typed hangs on the replay and on t, never on a decoding.

CREATE TABLE tags (
    replay     TEXT NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
    tag        TEXT NOT NULL,
    tag_folded TEXT NOT NULL,
    PRIMARY KEY (replay, tag_folded)
);
CREATE INDEX tags_by_name ON tags (tag_folded);

CREATE TABLE bookmarks (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    replay   TEXT NOT NULL REFERENCES replays (id) ON DELETE CASCADE,
    t        REAL NOT NULL,
    note     TEXT NOT NULL,
    drawings TEXT NOT NULL -- JSON
);
CREATE INDEX bookmarks_by_replay ON bookmarks (replay, t);

CREATE TABLE map_pictures (
    map_key TEXT PRIMARY KEY,
    data    BLOB NOT NULL
);

-- The files of watched folders that were dealt with, so that a replay stays
-- deleted although its file is still there.
CREATE TABLE watched_files (
    path     TEXT PRIMARY KEY,
    size     INTEGER NOT NULL,
    modified INTEGER NOT NULL, -- Unix nanoseconds
    replay   TEXT -- if this file added one
) WITHOUT ROWID;

-- The text that a search looks through.
CREATE TABLE search (
    n            INTEGER PRIMARY KEY REFERENCES replays (n) ON DELETE CASCADE,
    notes_folded TEXT NOT NULL DEFAULT '',
    file_folded  TEXT NOT NULL DEFAULT ''
);

-- One run of a decoder. It counts only while a replay points at it, so it can
-- be written and removed in short batches; hence no foreign keys below.
CREATE TABLE decodings (
    decoding INTEGER PRIMARY KEY AUTOINCREMENT,
    roster   TEXT, -- JSON: the players without results, ready for lists
    report   TEXT -- JSON
);

CREATE TABLE players (
    decoding       INTEGER NOT NULL,
    id             INTEGER NOT NULL,
    name           TEXT NOT NULL,
    team           INTEGER NOT NULL,
    clan           TEXT,
    colour         TEXT,
    faction        TEXT,
    vehicle_key    TEXT,
    vehicle_name   TEXT,
    vehicle_class  TEXT,
    vehicle_tier   INTEGER,
    damage         REAL,
    kills          REAL,
    survived       INTEGER,
    is_recorder    INTEGER NOT NULL,
    name_folded    TEXT, -- NULL for a name that an earlier player of the battle has
    clan_folded    TEXT,
    vehicle_folded TEXT,
    result         TEXT, -- JSON: all official figures
    PRIMARY KEY (decoding, id)
) WITHOUT ROWID;
-- These two hold all that a list filters and sorts its subjects by.
CREATE INDEX players_by_name ON players (name_folded, decoding, team, damage, vehicle_folded, vehicle_key);
CREATE INDEX recorders ON players (decoding, is_recorder, team, damage, vehicle_folded, vehicle_key, vehicle_name) WHERE is_recorder = 1;
CREATE INDEX players_by_clan ON players (clan_folded) WHERE clan_folded IS NOT NULL;

CREATE TABLE events (
    decoding INTEGER NOT NULL,
    t        REAL NOT NULL,
    n        INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    packet   INTEGER NOT NULL,
    actor    INTEGER,
    target   INTEGER,
    team     INTEGER,
    amount   REAL,
    text     TEXT,
    reason   TEXT,
    from_x   REAL,
    from_y   REAL,
    at_x     REAL,
    at_y     REAL,
    detail   TEXT, -- JSON
    PRIMARY KEY (decoding, t, n)
) WITHOUT ROWID;

-- Players' orders, in the form of events.
CREATE TABLE commands (
    decoding INTEGER NOT NULL,
    t        REAL NOT NULL,
    n        INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    packet   INTEGER NOT NULL,
    actor    INTEGER,
    target   INTEGER,
    team     INTEGER,
    amount   REAL,
    text     TEXT,
    reason   TEXT,
    from_x   REAL,
    from_y   REAL,
    at_x     REAL,
    at_y     REAL,
    detail   TEXT, -- JSON
    PRIMARY KEY (decoding, t, n)
) WITHOUT ROWID;

-- Every BLOB below is compressed: payloads with S2, the rest with zstd.

CREATE TABLE packet_chunks (
    decoding  INTEGER NOT NULL,
    first_seq INTEGER NOT NULL,
    last_seq  INTEGER NOT NULL,
    from_t    REAL NOT NULL,
    to_t      REAL NOT NULL,
    labels    BLOB NOT NULL,
    payloads  BLOB NOT NULL
);
CREATE INDEX packet_chunks_in_order ON packet_chunks (decoding, last_seq, from_t, to_t);

CREATE TABLE frame_chunks (
    decoding INTEGER NOT NULL,
    n        INTEGER NOT NULL,
    from_t   REAL NOT NULL,
    to_t     REAL NOT NULL,
    data     BLOB NOT NULL
);
CREATE INDEX frame_chunks_in_order ON frame_chunks (decoding, from_t, n);

CREATE TABLE attachments (
    decoding INTEGER NOT NULL,
    name     TEXT NOT NULL,
    t        REAL NOT NULL,
    seq      INTEGER NOT NULL,
    data     BLOB NOT NULL
);
CREATE INDEX attachments_in_order ON attachments (decoding, name, t);
