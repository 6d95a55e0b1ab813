-- +goose Up

-- What the picture covers, as a JSON array: min x, min y, max x, max y. NULL if its sender did not say.
ALTER TABLE map_pictures ADD COLUMN bounds TEXT;
