package store

import (
	"context"
	"database/sql"

	"hindsight/decoder/timeline"
)

// picture is a row of map_pictures.
type picture struct {
	mapKey string
	data   []byte
	stored sql.NullInt64
}

func (p *picture) columns() []any { return []any{&p.mapKey, &p.data, &p.stored} }

func (p *picture) checksum() checksum { return checksum(0).bytes([]byte(p.mapKey)).bytes(p.data) }

// MapPicture returns the picture that a user gave for a map, or nil.
func (s *Store) MapPicture(ctx context.Context, mapKey string) ([]byte, error) {
	found, err := collect(ctx, s.reader, (*picture).columns, `SELECT map_key, data, checksum FROM map_pictures WHERE map_key = ?`, mapKey)
	if len(found) == 0 {
		return nil, err
	}
	if !found[0].checksum().matches(found[0].stored, 0) {
		return nil, timeline.Refuse(ErrDamaged, "The picture of map %q is damaged on the server's disk. Upload it again, or remove it.", mapKey)
	}
	return found[0].data, nil
}

// SetMapPicture keeps a picture for a map; nil removes it.
func (s *Store) SetMapPicture(ctx context.Context, mapKey string, data []byte) error {
	if data == nil {
		return s.deletePicture(ctx, mapKey)
	}
	sum := (&picture{mapKey: mapKey, data: data}).checksum()
	return s.writeOrRetry(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR REPLACE INTO map_pictures (map_key, data, checksum) VALUES (?, ?, ?)`, mapKey, data, sum.stored(0))
		return err
	})
}

func (s *Store) deletePicture(ctx context.Context, mapKey string) error {
	defer s.reclaim(context.WithoutCancel(ctx))
	err := s.writeToFree(ctx, func(tx *sql.Tx, _ int) error {
		_, err := tx.Exec(`DELETE FROM map_pictures WHERE map_key = ?`, mapKey)
		return err
	})
	if err == nil {
		logUnfreed(s.vacuum(context.WithoutCancel(ctx)))
	}
	return err
}
