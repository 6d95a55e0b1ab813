package store

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"hindsight/decoder/timeline"
)

// packetChunk is a row of packet_chunks without its payloads.
type packetChunk struct {
	row               int64
	firstSeq, lastSeq int
	from              timeline.Time
	labels            []byte
}

// scan calls visit with the packets that the filter picks, until it returns false.
func (r *Recording) scan(ctx context.Context, filter timeline.PacketFilter, visit func(chunk int64, p *packetRef) bool) error {
	from, to := filter.Span.Bounds()
	columns := func(c *packetChunk) []any { return []any{&c.row, &c.firstSeq, &c.lastSeq, &c.from, &c.labels} }
	var labels []byte
	// Batches grow, because most scans end in their first chunks.
	for next, batch, more := filter.FromSeq, 2, true; more; batch = min(2*batch, 256) {
		chunks, err := collectCurrent(ctx, r, columns, `
			SELECT rowid, first_seq, last_seq, from_t, labels FROM packet_chunks
			WHERE decoding = ? AND last_seq >= ? AND to_t >= ? AND from_t <= ? ORDER BY last_seq LIMIT ?`,
			r.decoding, next, from, to, batch)
		if err != nil {
			return err
		}
		for _, c := range chunks {
			if labels, err = decompress(c.labels, labels); err != nil {
				return err
			}
			err = scanLabels(labels, c.firstSeq, c.from, &filter, func(p *packetRef) bool {
				more = visit(c.row, p)
				return more
			})
			if err != nil || !more {
				return err
			}
			next = c.lastSeq + 1
		}
		more = len(chunks) == batch
	}
	return nil
}

// Packets implements timeline.Recording.
func (r *Recording) Packets(ctx context.Context, filter timeline.PacketFilter) iter.Seq2[timeline.Packet, error] {
	return func(yield func(timeline.Packet, error) bool) {
		var loaded int64
		var payloads []byte
		var loadErr error
		err := r.scan(ctx, filter, func(chunk int64, p *packetRef) bool {
			if chunk != loaded {
				loaded = chunk
				payloads, loadErr = r.payloads(ctx, chunk, payloads)
			}
			if loadErr == nil && p.offset+p.size > len(payloads) {
				loadErr = errDamagedPackets
			}
			if loadErr != nil {
				return false
			}
			p.Payload = payloads[p.offset : p.offset+p.size : p.offset+p.size]
			return yield(p.Packet, nil)
		})
		if err := cmp.Or(err, loadErr); err != nil {
			yield(timeline.Packet{}, err)
		}
	}
}

func (r *Recording) payloads(ctx context.Context, chunk int64, buffer []byte) ([]byte, error) {
	found, err := collect(ctx, r.store.reader, single[[]byte], `SELECT payloads FROM packet_chunks WHERE rowid = ? AND decoding = ?`, chunk, r.decoding)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errDecodingReplaced
	}
	return decompressPayloads(found[0], buffer)
}

// Skip returns the filter with its first count matches left out.
func (r *Recording) Skip(ctx context.Context, filter timeline.PacketFilter, count int) (timeline.PacketFilter, error) {
	if count == 0 {
		return filter, nil
	}
	err := r.scan(ctx, filter, func(_ int64, p *packetRef) bool {
		filter.FromSeq, count = p.Seq+1, count-1
		return count > 0
	})
	return filter, err
}

// PacketCount is how many packets have one kind.
type PacketCount struct {
	timeline.PacketKind
	Count int `json:"count"`
}

// CountPackets counts the matches whose Seq is below before, most frequent first.
func (r *Recording) CountPackets(ctx context.Context, filter timeline.PacketFilter, before int) ([]PacketCount, error) {
	counts := map[timeline.PacketKind]int{}
	err := r.scan(ctx, filter, func(_ int64, p *packetRef) bool {
		if p.Seq < before {
			counts[p.PacketKind]++
		}
		return p.Seq < before
	})
	kinds := make([]PacketCount, 0, len(counts))
	for kind, count := range counts {
		kinds = append(kinds, PacketCount{kind, count})
	}
	slices.SortFunc(kinds, func(a, b PacketCount) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Type, b.Type), cmp.Compare(a.Subtype.Value, b.Subtype.Value), cmp.Compare(a.Name, b.Name))
	})
	return kinds, err
}
