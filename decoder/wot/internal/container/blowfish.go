package container

import (
	"encoding/binary"
	"math/big"
	"sync"
)

// Blowfish is written out here because x/crypto deciphers one block at a time,
// which takes twice as long, and keeps its expanded key private.

const (
	cipherBlock = 8
	batchSize   = 5 * cipherBlock
	// streamKey is the key that every client uses.
	streamKey = "\xDE\x72\xBE\xA0\xDE\x04\xBE\xB1\xDE\xFE\xBE\xEF\xDE\xAD\xBE\xEF"
)

// schedule is Blowfish's expanded key.
type schedule struct {
	p [18]uint32
	s [4][256]uint32
}

var streamSchedule = sync.OnceValue(func() *schedule {
	k := new(schedule)
	tables := [][]uint32{k.p[:], k.s[0][:], k.s[1][:], k.s[2][:], k.s[3][:]}
	digits := fractionOfPi(binary.Size(k))
	for _, table := range tables {
		for i := range table {
			table[i], digits = binary.BigEndian.Uint32(digits), digits[4:]
		}
	}
	for i := range k.p {
		k.p[i] ^= binary.BigEndian.Uint32([]byte(streamKey[4*i%len(streamKey):]))
	}
	var block uint64
	for _, table := range tables {
		for i := 0; i < len(table); i += 2 {
			block = k.encrypt(block)
			table[i], table[i+1] = uint32(block>>32), uint32(block)
		}
	}
	return k
})

// fractionOfPi returns the first bytes after the point, which are Blowfish's
// initial tables. Each Gauss-Legendre step doubles the digits that are right.
func fractionOfPi(size int) []byte {
	number := func(v float64) *big.Float { return big.NewFloat(v).SetPrec(uint(8*size + 64)) }
	a, b, t := number(1), number(0).Sqrt(number(0.5)), number(0.25)
	for step := 0; 1<<step < size; step++ {
		mean := number(0).Add(a, b)
		mean.SetMantExp(mean, -1)
		b.Sqrt(b.Mul(a, b))
		gap := a.Sub(a, mean)
		t.Sub(t, gap.SetMantExp(gap.Mul(gap, gap), step))
		a = mean
	}
	pi := a.Quo(a.Mul(a.Add(a, b), a), t) // four times π
	whole, _ := pi.SetMantExp(pi, 8*size-2).Int(nil)
	return whole.Bytes()[1:]
}

func (k *schedule) mix(x uint32) uint32 {
	return ((k.s[0][x>>24] + k.s[1][byte(x>>16)]) ^ k.s[2][byte(x>>8)]) + k.s[3][byte(x)]
}

func (k *schedule) encrypt(block uint64) uint64 {
	l, r := uint32(block>>32)^k.p[0], uint32(block)
	for i := 1; i < 17; i += 2 {
		r ^= k.mix(l) ^ k.p[i]
		l ^= k.mix(r) ^ k.p[i+1]
	}
	return uint64(r^k.p[17])<<32 | uint64(l)
}

// decryptBatch takes five blocks through the rounds together. Each round waits
// on table look-ups, and the processor overlaps those of independent blocks.
func (k *schedule) decryptBatch(b *[batchSize]byte) {
	be := binary.BigEndian
	l0, r0 := be.Uint32(b[0:])^k.p[17], be.Uint32(b[4:])
	l1, r1 := be.Uint32(b[8:])^k.p[17], be.Uint32(b[12:])
	l2, r2 := be.Uint32(b[16:])^k.p[17], be.Uint32(b[20:])
	l3, r3 := be.Uint32(b[24:])^k.p[17], be.Uint32(b[28:])
	l4, r4 := be.Uint32(b[32:])^k.p[17], be.Uint32(b[36:])
	for i := 16; i > 1; i -= 2 {
		r0 ^= k.mix(l0) ^ k.p[i]
		r1 ^= k.mix(l1) ^ k.p[i]
		r2 ^= k.mix(l2) ^ k.p[i]
		r3 ^= k.mix(l3) ^ k.p[i]
		r4 ^= k.mix(l4) ^ k.p[i]
		l0 ^= k.mix(r0) ^ k.p[i-1]
		l1 ^= k.mix(r1) ^ k.p[i-1]
		l2 ^= k.mix(r2) ^ k.p[i-1]
		l3 ^= k.mix(r3) ^ k.p[i-1]
		l4 ^= k.mix(r4) ^ k.p[i-1]
	}
	be.PutUint64(b[0:], uint64(r0^k.p[0])<<32|uint64(l0))
	be.PutUint64(b[8:], uint64(r1^k.p[0])<<32|uint64(l1))
	be.PutUint64(b[16:], uint64(r2^k.p[0])<<32|uint64(l2))
	be.PutUint64(b[24:], uint64(r3^k.p[0])<<32|uint64(l3))
	be.PutUint64(b[32:], uint64(r4^k.p[0])<<32|uint64(l4))
}
