package aoe2

import (
	"context"
	"errors"
	"io"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/chronicle"
	"hindsight/decoder/aoe2/internal/container"
	"hindsight/decoder/aoe2/internal/patch"
	"hindsight/decoder/aoe2/internal/replay"
	"hindsight/decoder/aoe2/internal/schema"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

// decoding is one pass over one file.
type decoding struct {
	*game
	file        *container.File
	out         timeline.Sink
	machine     *patch.Machine
	checkpoints *replay.Checkpoints
	watcher     *world.Watcher
	chronicle   *chronicle.Chronicle

	clock  clock
	record record
	// inStep means that the machine holds the state that the next delta expects.
	inStep bool
}

func (g *game) Decode(ctx context.Context, file io.Reader, out timeline.Sink) (*timeline.Summary, error) {
	d := &decoding{game: g, out: out, machine: patch.NewMachine(g.schema, g.limits), clock: clock{limit: g.limits.Clock}}
	var err error
	if d.file, err = container.Open(file, g.limits); err != nil {
		return nil, err
	}
	if d.checkpoints, err = replay.NewCheckpoints(out, d.machine, g.source); err != nil {
		return nil, err
	}
	d.watcher = world.NewWatcher(d.machine, out, g.limits)
	d.chronicle = chronicle.New(out, d.watcher)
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
	if d.record.frames == 0 {
		return nil, timeline.Refuse(timeline.ErrUnreadable, "The recording holds no whole frame: %v.", d.whyEmpty())
	}
	if err := errors.Join(d.chronicle.Close(), d.watcher.Close()); err != nil {
		return nil, err
	}
	return d.summary(), nil
}

func (d *decoding) whyEmpty() error {
	if d.file.Cut != nil {
		return d.file.Cut
	}
	return errors.New("it ends after its header")
}

func (d *decoding) frame(payload []byte) error {
	outline, malformed := cade.OutlineOf(payload)
	if err := d.checkCounts(outline); err != nil {
		return err
	}
	p := &timeline.Packet{Seq: d.record.frames, PacketKind: replay.Delta, Payload: payload}
	if patch.IsSnapshot(outline.Patch.Data) {
		p.PacketKind = replay.Snapshot
	}
	fault := malformed
	if fault == nil {
		fault = d.apply(outline.Patch.Data)
	}
	if errors.Is(fault, patch.ErrLimit) && d.record.snapshots == 0 {
		// Later on it is more likely damage, which must not cost what came before.
		return timeline.Refuse(timeline.ErrTooLarge, "The snapshot in frame %d stopped at %v.", p.Seq, fault)
	}
	if d.inStep = fault == nil; !d.inStep {
		p.Name = ""
	}
	restarted, err := d.stamp(p, outline)
	if err != nil {
		return err
	}
	d.record.add(p, fault)
	if err := d.out.Packet(p); err != nil {
		return err
	}
	if restarted {
		if err := d.chronicle.Restart(p); err != nil {
			return err
		}
	}
	news, err := d.follow(p, outline)
	if err != nil || malformed != nil {
		return err
	}
	return d.chronicle.Frame(p, news)
}

func (d *decoding) checkCounts(next cade.Outline) error {
	if d.record.frames >= d.limits.Packets || d.chronicle.Events+d.chronicle.Commands+next.Events+next.Commands > d.limits.Packets {
		return timeline.Refuse(timeline.ErrTooLarge,
			"The recording has more than %d frames, or events and commands. Raise --max-packets to read it.", d.limits.Packets)
	}
	return nil
}

var errNoState = errors.New("the state is unknown until a snapshot comes")

func (d *decoding) apply(data []byte) error {
	if !d.inStep {
		if !patch.IsSnapshot(data) {
			return errNoState
		}
		d.machine.Reset()
	}
	return d.machine.Apply(data)
}

// stamp gives the packet its time.
func (d *decoding) stamp(p *timeline.Packet, outline cade.Outline) (restarted bool, err error) {
	stamp, confirmed := timeline.Time(outline.Time), p.Type == replay.Snapshot.Type
	if state := world.Of(d.machine); d.inStep && state != nil {
		worldTime := timeline.Time(uint32(int64(state.Number(schema.WorldTime))))
		if d.file.Layout == container.Bare {
			stamp = worldTime
		} else {
			d.record.compareClocks(stamp == worldTime)
		}
		confirmed = confirmed || stamp == worldTime
	}
	p.T, restarted, err = d.clock.next(stamp, confirmed)
	if stamp < p.T {
		p.Clock = new(stamp.Seconds())
	}
	return restarted, err
}

func (d *decoding) follow(p *timeline.Packet, outline cade.Outline) (*world.News, error) {
	if !d.inStep {
		return nil, d.watcher.Skipped(p.T)
	}
	if err := d.checkpoints.After(p); err != nil {
		return nil, err
	}
	return d.watcher.Applied(p.T, len(outline.Patch.Data))
}
