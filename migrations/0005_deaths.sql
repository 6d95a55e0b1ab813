-- +goose Up

ALTER TABLE players ADD COLUMN platoon INTEGER;
ALTER TABLE players ADD COLUMN death TEXT; -- JSON
