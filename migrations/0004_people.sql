-- +goose Up

-- Old decodings leave these empty until their replays are decoded again.
ALTER TABLE players ADD COLUMN account TEXT;
ALTER TABLE players ADD COLUMN alias TEXT; -- what an anonymised player showed
ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN side INTEGER; -- of the map, where the team started
ALTER TABLE players ADD COLUMN vehicle_former_key TEXT;
-- Figures from the stream, for a player who has no official ones.
ALTER TABLE players ADD COLUMN seen_damage REAL;
ALTER TABLE players ADD COLUMN seen_kills REAL;
ALTER TABLE players ADD COLUMN seen_survived INTEGER;
ALTER TABLE players ADD COLUMN seen TEXT; -- JSON: all of them
ALTER TABLE players ADD COLUMN alias_folded TEXT;
-- The same in all of one person's battles: the account, or else 'name:' and the
-- folded name, or 'alias:' and the battle for someone known only by an alias.
ALTER TABLE players ADD COLUMN person TEXT;
UPDATE players SET person = 'name:' || name_folded;

DROP INDEX players_by_name;
DROP INDEX recorders;
CREATE INDEX players_by_name ON players (name_folded, person) WHERE name_folded IS NOT NULL;
CREATE INDEX players_by_alias ON players (alias_folded, person) WHERE alias_folded IS NOT NULL;
-- These two hold all that a list filters and sorts its subjects by.
CREATE INDEX players_by_person ON players (person, decoding, team, side, damage, seen_damage, vehicle_folded, vehicle_key, vehicle_name);
CREATE INDEX recorders ON players (decoding, is_recorder, team, side, damage, seen_damage, vehicle_folded, vehicle_key, vehicle_name) WHERE is_recorder = 1;

CREATE INDEX replays_by_arena ON replays (arena_id);

-- The keys that the game has renamed, so that a filter by either finds all of a tank's battles.
CREATE TABLE renamed_vehicles (
    former_folded TEXT PRIMARY KEY,
    key           TEXT NOT NULL
) WITHOUT ROWID;
