package store

import (
	"context"
	"database/sql"
)

// MapPicture returns the picture that a user gave for a map, or nil.
func (s *Store) MapPicture(ctx context.Context, mapKey string) ([]byte, error) {
	found, err := collect(ctx, s.reader, single[[]byte], `SELECT data FROM map_pictures WHERE map_key = ?`, mapKey)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// SetMapPicture keeps a picture for a map; nil removes it.
func (s *Store) SetMapPicture(ctx context.Context, mapKey string, picture []byte) error {
	return s.write(ctx, func(tx *sql.Tx) (err error) {
		if picture == nil {
			_, err = tx.Exec(`DELETE FROM map_pictures WHERE map_key = ?`, mapKey)
		} else {
			_, err = tx.Exec(`INSERT OR REPLACE INTO map_pictures VALUES (?, ?)`, mapKey, picture)
		}
		return err
	})
}
