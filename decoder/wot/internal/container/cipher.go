package container

import (
	"encoding/binary"
	"io"
)

// decipherer reads the whole cipher blocks of source, a piece at a time.
type decipherer struct {
	source   io.Reader
	previous uint64
	piece    [32 << 10]byte
	unread   []byte
	// err is what ended source: io.EOF, unless reading it failed.
	err error
}

func (d *decipherer) reset(source io.Reader) {
	d.source, d.previous, d.unread, d.err = source, 0, nil, nil
}

func (d *decipherer) Read(p []byte) (int, error) {
	if len(d.unread) == 0 && d.err == nil {
		size := 0
		for size < len(d.piece) && d.err == nil {
			var n int
			n, d.err = d.source.Read(d.piece[size:])
			size += n
		}
		d.unread = d.decipher(d.piece[:size])
	}
	if len(d.unread) == 0 {
		return 0, d.err
	}
	n := copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

// decipher works in place, and returns the whole blocks of data.
func (d *decipherer) decipher(data []byte) []byte {
	data = data[:len(data)-len(data)%cipherBlock]
	key, rest := streamSchedule(), data
	for ; len(rest) >= batchSize; rest = rest[batchSize:] {
		key.decryptBatch((*[batchSize]byte)(rest))
	}
	if len(rest) > 0 {
		var last [batchSize]byte
		copy(last[:], rest)
		key.decryptBatch(&last)
		copy(rest, last[:])
	}
	previous := d.previous
	for rest = data; len(rest) >= cipherBlock; rest = rest[cipherBlock:] {
		previous ^= binary.LittleEndian.Uint64(rest)
		binary.LittleEndian.PutUint64(rest, previous)
	}
	d.previous = previous
	return data
}

// encipher pads data to whole blocks and works in place.
func encipher(data []byte) []byte {
	data = append(data, make([]byte, -len(data)&(cipherBlock-1))...)
	var previous uint64
	for rest := data; len(rest) > 0; rest = rest[cipherBlock:] {
		plain := binary.LittleEndian.Uint64(rest)
		binary.LittleEndian.PutUint64(rest, plain^previous)
		binary.BigEndian.PutUint64(rest, streamSchedule().encrypt(binary.BigEndian.Uint64(rest)))
		previous = plain
	}
	return data
}
