-- +goose Up

-- Every page asks who recorded most. Without this, each replay would cost a page of the players' table.
CREATE INDEX recorders_by_person ON players (person, is_recorder) WHERE is_recorder = 1;
