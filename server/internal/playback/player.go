// Package playback is seek, play and pacing: a state machine that is told the
// time and has no socket in it.
package playback

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"hindsight/decoder/timeline"
	"hindsight/store"
)

// Interval is how often a playing Player wants its Tick.
const Interval = 50 * time.Millisecond

// The lead is filled in steps, so that a client can interpolate through it.
const (
	shortestStep = timeline.Second / 10
	mostSteps    = 64
)

// Player plays one recording to one client.
type Player struct {
	recording *store.Recording
	send      func(message []byte) error
	message   []byte

	head  *store.Playhead
	epoch int64
	sent  timeline.Time // the client has all up to here

	playing bool
	speed   float64
	lead    timeline.Time
	// The pace was at origin when the wall clock was at anchor.
	origin timeline.Time
	anchor time.Time
}

// New makes a paused Player. send must not keep the message.
func New(recording *store.Recording, send func(message []byte) error) *Player {
	return &Player{recording: recording, send: send, speed: 1}
}

// Playing tells whether the Player needs ticks.
func (p *Player) Playing() bool { return p.playing }

// Handle obeys the commands that have arrived, in order. Of several seeks only
// the newest is answered, which is how a fast scrubber is kept up with.
func (p *Player) Handle(ctx context.Context, now time.Time, commands ...Command) error {
	for i, command := range commands {
		if command.isSeek() && slices.ContainsFunc(commands[i+1:], Command.isSeek) {
			continue
		}
		if err := p.obey(ctx, now, command); err != nil {
			return err
		}
	}
	return p.Tick(ctx, now)
}

func (p *Player) obey(ctx context.Context, now time.Time, c Command) error {
	if c.fault != nil {
		message, _ := json.Marshal(map[string]string{"op": "error", "detail": c.fault.Error()})
		return p.send(message)
	}
	p.origin, p.anchor = p.pace(now), now
	if c.Speed != nil {
		p.speed = *c.Speed
	}
	if c.Lead != nil {
		p.lead = *c.Lead
	}
	switch c.Op {
	case "seek":
		p.epoch = c.Epoch
		return p.seek(ctx, *c.T)
	case "pause":
		p.playing = false
	case "play":
		p.playing = true
		if p.head == nil {
			return p.seek(ctx, p.recording.Start)
		}
	}
	return nil
}

func (p *Player) seek(ctx context.Context, t timeline.Time) (err error) {
	p.origin = p.recording.Clamp(t)
	p.sent = p.origin
	if p.head, err = p.recording.Seek(ctx, p.origin); err != nil {
		return err
	}
	return p.say("key", p.head.AppendKey)
}

// pace is where in the recording the client should be by now.
func (p *Player) pace(now time.Time) timeline.Time {
	if !p.playing {
		return p.origin
	}
	return p.recording.Clamp(p.origin + timeline.Seconds(p.speed*now.Sub(p.anchor).Seconds()))
}

// Tick sends what is due. All that is overdue goes into one delta, so a slow
// reader gets fewer messages and misses nothing.
func (p *Player) Tick(ctx context.Context, now time.Time) error {
	if !p.playing {
		return nil
	}
	pace := p.pace(now)
	due := p.recording.Clamp(pace + p.lead)
	step := max(shortestStep, p.lead/mostSteps, timeline.Seconds(p.speed*Interval.Seconds()))
	for p.sent < due {
		if p.sent = max(pace, p.sent+step); due-p.sent < step/2 {
			p.sent = due
		}
		if err := p.head.MoveTo(ctx, p.sent); err != nil {
			return err
		}
		if err := p.say("delta", p.head.AppendDelta); err != nil {
			return err
		}
	}
	if p.sent < p.recording.End {
		return nil
	}
	p.origin, p.playing = pace, false
	return p.say("end", nil)
}

func (p *Player) say(op string, members func([]byte) []byte) error {
	m := append(append(append(p.message[:0], `{"op":"`...), op...), `","epoch":`...)
	m = append(strconv.AppendInt(m, p.epoch, 10), `,"t":`...)
	m = strconv.AppendFloat(m, p.sent.Seconds(), 'f', -1, 64)
	if members != nil {
		m = members(append(m, ','))
	}
	m = append(m, '}')
	p.message = m
	return p.send(m)
}
