package container

import (
	"encoding/binary"
	"io"
	"reflect"
	"sync"

	"golang.org/x/crypto/blowfish" //nolint:staticcheck // the game chose the cipher
)

const cipherBlock = blowfish.BlockSize

// streamCipher has the key that every client uses.
var streamCipher = sync.OnceValue(func() *blowfish.Cipher {
	cipher, err := blowfish.NewCipher([]byte("\xDE\x72\xBE\xA0\xDE\x04\xBE\xB1\xDE\xFE\xBE\xEF\xDE\xAD\xBE\xEF"))
	if err != nil {
		panic(err) // only a key of the wrong length fails
	}
	return cipher
})

// schedule is Blowfish's expanded key.
type schedule struct {
	p [18]uint32
	s [4][256]uint32
}

// streamSchedule reads the expanded key out of x/crypto, which does not export
// it. That spares a copy of Blowfish's 1,042 constants.
var streamSchedule = sync.OnceValue(func() *schedule {
	var k schedule
	cipher := reflect.ValueOf(streamCipher()).Elem()
	for name, table := range map[string][]uint32{"p": k.p[:], "s0": k.s[0][:], "s1": k.s[1][:], "s2": k.s[2][:], "s3": k.s[3][:]} {
		source := cipher.FieldByName(name)
		for i := range table {
			table[i] = uint32(source.Index(i).Uint())
		}
	}
	return &k
})

func (k *schedule) mix(x uint32) uint32 {
	return ((k.s[0][x>>24] + k.s[1][byte(x>>16)]) ^ k.s[2][byte(x>>8)]) + k.s[3][byte(x)]
}

// decryptFour takes four blocks through the rounds together. Each round waits
// on table look-ups, and the processor overlaps those of independent blocks.
func (k *schedule) decryptFour(b *[4 * cipherBlock]byte) {
	be := binary.BigEndian
	l0, r0 := be.Uint32(b[0:])^k.p[17], be.Uint32(b[4:])
	l1, r1 := be.Uint32(b[8:])^k.p[17], be.Uint32(b[12:])
	l2, r2 := be.Uint32(b[16:])^k.p[17], be.Uint32(b[20:])
	l3, r3 := be.Uint32(b[24:])^k.p[17], be.Uint32(b[28:])
	for i := 16; i > 1; i -= 2 {
		r0 ^= k.mix(l0) ^ k.p[i]
		r1 ^= k.mix(l1) ^ k.p[i]
		r2 ^= k.mix(l2) ^ k.p[i]
		r3 ^= k.mix(l3) ^ k.p[i]
		l0 ^= k.mix(r0) ^ k.p[i-1]
		l1 ^= k.mix(r1) ^ k.p[i-1]
		l2 ^= k.mix(r2) ^ k.p[i-1]
		l3 ^= k.mix(r3) ^ k.p[i-1]
	}
	be.PutUint64(b[0:], uint64(r0^k.p[0])<<32|uint64(l0))
	be.PutUint64(b[8:], uint64(r1^k.p[0])<<32|uint64(l1))
	be.PutUint64(b[16:], uint64(r2^k.p[0])<<32|uint64(l2))
	be.PutUint64(b[24:], uint64(r3^k.p[0])<<32|uint64(l3))
}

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
	for ; len(rest) >= 4*cipherBlock; rest = rest[4*cipherBlock:] {
		key.decryptFour((*[4 * cipherBlock]byte)(rest))
	}
	for ; len(rest) > 0; rest = rest[cipherBlock:] {
		streamCipher().Decrypt(rest, rest)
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
		streamCipher().Encrypt(rest, rest)
		previous = plain
	}
	return data
}
