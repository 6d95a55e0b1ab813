// Package chronicle tells what happened: it joins the events that the game
// reports with what the state shows, since either may be the only witness.
package chronicle

import (
	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/world"
	"hindsight/decoder/timeline"
)

// Tally counts what was read, for the report.
type Tally struct {
	Events, Commands    int
	Unknown, Unreadable int
	// Kills counts all; KillsInState those that an entity's state showed.
	Kills, KillsInState int
}

// Chronicle writes one recording's events and commands.
type Chronicle struct {
	Tally
	out   timeline.Sink
	world *world.Watcher
	err   error // the first that out gave

	frame *timeline.Packet
	kills kills
	told  map[progress]timeline.Time
}

// New makes a Chronicle that looks entities and players up in watcher.
func New(out timeline.Sink, watcher *world.Watcher) *Chronicle {
	return &Chronicle{out: out, world: watcher, kills: newKills(), told: map[progress]timeline.Time{}}
}

// Frame tells of a well-formed frame. News is nil if its patch was not applied.
func (c *Chronicle) Frame(frame *timeline.Packet, news *world.News) error {
	c.frame = frame
	c.settleKills(frame.T - lateWitness)
	for part := range cade.Parts(frame.Payload) {
		switch {
		case part.Holds(cade.FrameEvent):
			c.Events++
			c.readEvent(part.Data)
		case part.Holds(cade.FrameCommand):
			c.Commands++
			c.readCommand(part.Data)
		}
	}
	if news == nil {
		return c.err
	}
	for _, id := range news.Died {
		c.died(id, 0, true)
	}
	for _, done := range news.Researched {
		c.researched(done.Player, done.Value)
	}
	for _, reached := range news.Aged {
		c.aged(reached.Player, reached.Value)
	}
	return c.err
}

// Restart marks the frame with which the game's clock went back. Ids mean
// other things from there on.
func (c *Chronicle) Restart(frame *timeline.Packet) error {
	c.frame = frame
	err := c.Close()
	c.kills, c.told = newKills(), map[progress]timeline.Time{}
	restart := c.event("restart")
	restart.Text = "The game's clock went back"
	c.tell(restart)
	return err
}

// Close tells of the kills that were still waiting for a witness.
func (c *Chronicle) Close() error {
	for len(c.kills.waiting) > 0 {
		c.settleOldest()
	}
	return c.err
}

func (c *Chronicle) event(kind string) timeline.Event {
	return timeline.Event{T: c.frame.T, Kind: kind, Packet: c.frame.Seq, Detail: map[string]any{}}
}

func (c *Chronicle) byPlayer(kind string, player int32) timeline.Event {
	e := c.event(kind)
	e.Actor, e.Team = &player, c.world.Team(player)
	return e
}

func (c *Chronicle) tell(e timeline.Event) {
	if c.err == nil {
		c.err = c.out.Event(e)
	}
}
