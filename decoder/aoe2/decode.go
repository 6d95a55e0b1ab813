package aoe2

import (
	"context"
	"errors"
	"io"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/container"
	"hindsight/decoder/aoe2/internal/events"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/aoe2/internal/seek"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

// decoding is one pass over one file.
type decoding struct {
	*game
	file        *container.File
	out         timeline.Sink
	machine     *patch.Machine
	checkpoints *seek.Checkpoints
	watcher     *world.Watcher
	events      *events.Writer

	clock clock
	stats frameStats
	// inSync is true while the machine holds the state that the next delta expects.
	inSync bool
}

func (g *game) Decode(ctx context.Context, file io.Reader, out timeline.Sink) (*timeline.Summary, error) {
	d := &decoding{game: g, out: out, machine: patch.NewMachine(g.schema, g.limits), clock: clock{limit: g.limits.Clock}}
	var err error
	if d.file, err = container.Open(file, g.limits); err != nil {
		return nil, err
	}
	if d.checkpoints, err = seek.NewCheckpoints(out, d.machine, g.schemaSource); err != nil {
		return nil, err
	}
	d.watcher = world.NewWatcher(d.machine, out, g.limits)
	d.events = events.NewWriter(out, d.watcher)
	for payload, err := range d.file.Frames() {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = d.frame(payload)
		}
		if err != nil {
			return nil, err
		}
	}
	if d.stats.frames == 0 {
		return nil, timeline.Refuse(timeline.ErrUnreadable, "The recording holds no whole frame: %v.", d.emptyReason())
	}
	if err := errors.Join(d.events.Close(), d.watcher.Close()); err != nil {
		return nil, err
	}
	return d.summary(), nil
}

func (d *decoding) emptyReason() error {
	if d.file.StopReason != nil {
		return d.file.StopReason
	}
	return errors.New("it ends after its header")
}

func (d *decoding) frame(payload []byte) error {
	outline, malformedErr := cade.OutlineOf(payload)
	if err := d.checkCounts(outline); err != nil {
		return err
	}
	p := &timeline.Packet{Seq: d.stats.frames, PacketKind: seek.Delta, Payload: payload}
	if patch.IsSnapshot(outline.Patch.Data) {
		p.PacketKind = seek.Snapshot
	}
	fault := malformedErr
	if fault == nil {
		fault = d.apply(outline.Patch.Data)
	}
	if errors.Is(fault, patch.ErrLimit) && d.stats.snapshots == 0 {
		// After the first snapshot, a passed limit is more likely damage, and the earlier
		// frames are kept.
		return timeline.Refuse(timeline.ErrTooLarge, "The snapshot in frame %d stopped at %v.", p.Seq, fault)
	}
	if d.inSync = fault == nil; !d.inSync {
		p.Name = ""
	}
	restarted, err := d.setTime(p, outline)
	if err != nil {
		return err
	}
	d.stats.add(p, fault)
	if err := d.out.Packet(p); err != nil {
		return err
	}
	if restarted {
		if err := d.events.Restart(p); err != nil {
			return err
		}
	}
	changes, err := d.recordState(p, outline)
	if err != nil || malformedErr != nil {
		return err
	}
	return d.events.Frame(p, changes)
}

func (d *decoding) checkCounts(next cade.Outline) error {
	if d.stats.frames >= d.limits.Packets || d.events.Events+d.events.Commands+next.Events+next.Commands > d.limits.Packets {
		return timeline.Refuse(timeline.ErrTooLarge,
			"The recording has more than %d frames, or events and commands. Raise --max-packets to read it.", d.limits.Packets)
	}
	return nil
}

var errNoState = errors.New("the state is unknown until a snapshot comes")

func (d *decoding) apply(data []byte) error {
	if !d.inSync {
		if !patch.IsSnapshot(data) {
			return errNoState
		}
		d.machine.Reset()
	}
	return d.machine.Apply(data)
}

// setTime gives the packet its time.
func (d *decoding) setTime(p *timeline.Packet, outline cade.Outline) (restarted bool, err error) {
	stamp, confirmed := timeline.Time(outline.Time), p.Type == seek.Snapshot.Type
	if state := world.Of(d.machine); d.inSync && state != nil {
		worldTime := timeline.Time(uint32(int64(state.Number(schema.WorldTime))))
		if d.file.Layout == container.Bare {
			stamp = worldTime
		} else {
			d.stats.compareClocks(stamp == worldTime)
		}
		confirmed = confirmed || stamp == worldTime
	}
	p.T, restarted, err = d.clock.next(stamp, confirmed)
	if stamp < p.T {
		p.Clock = new(stamp.Seconds())
	}
	return restarted, err
}

func (d *decoding) recordState(p *timeline.Packet, outline cade.Outline) (*world.Changes, error) {
	if !d.inSync {
		return nil, d.watcher.Skipped(p.T)
	}
	if err := d.checkpoints.After(p); err != nil {
		return nil, err
	}
	return d.watcher.Applied(p.T, len(outline.Patch.Data))
}
