package calibration

import (
	"hindsight/decoder/wot/internal/facts"
	"hindsight/decoder/wot/internal/message"
	"hindsight/decoder/wot/internal/packets"
)

// A log record is a kind, the other tank, the details and a count. The layout of
// the method is the record's size: the details grew from four bytes to eight in 1.0.1.
const narrowLogRecord, wideLogRecord = 11, 15

// LogRole is the name of the role of the recorder's damage log.
const LogRole = "log"

var battleLog = newWatchedRole(rule[message.Log]{
	name: LogRole, needs: []*role{tankList},
	evidence: "lists checked are records of a known size that name tanks of the roster",
	layouts:  oneOf(narrowLogRecord, wideLogRecord),
	read: func(d *Decoder, size int) (log message.Log) {
		count := d.Uint("count", 1)
		d.Require(count > 0 && (size == inRecord || d.Left() == count*size))
		for ; count > 0 && d.OK(); count-- {
			if size == inRecord {
				d.Take(1)
			}
			log = append(log, d.logRecord(size == narrowLogRecord))
		}
		return log
	},
	check: func(s *survey, _ *packets.Packet, log message.Log) verdict { return s.checkAttacker(log[0].Other) },
}, func(shape Shape) bool { return shape == logShape })

func (d *Decoder) logRecord(narrow bool) (r message.LogRecord) {
	const highestKind = 63
	r.Kind = d.Uint("", 1)
	d.Require(r.Kind <= highestKind)
	if d.Tracing() {
		d.Note("kind", 1, facts.LogKind(r.Kind))
	}
	r.Other = d.ID("other")
	// The wide form has one more byte at the low end, and one more bit for the reason.
	var details uint64
	width, amountShift := 8, 17
	if narrow {
		details, width, amountShift = uint64(d.Uint("", 4)), 4, 16
		r.Points = int(details)
	} else {
		details = d.Uint64("")
		r.Points, details = int(uint32(details)), details>>8
	}
	r.Amount, r.Criticals = int(details>>amountShift&0xffff), int(details>>16&0xffff)
	r.Reason, r.Shell, r.Premium = int(details>>9&0x7f), int(details>>1&0x7f), details&1 != 0
	if d.Tracing() {
		switch facts.LogKindHas(r.Kind) {
		case facts.HasDamage:
			d.Note("amount", width, r.Amount)
		case facts.HasCriticals:
			d.Note("criticals", width, r.Criticals)
		case facts.HasPoints:
			d.Note("points", width, r.Points)
		}
	}
	d.Uint("times", 2)
	return r
}
