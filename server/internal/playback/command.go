package playback

import (
	"encoding/json"
	"errors"
	"fmt"

	"hindsight/decoder/timeline"
)

const (
	maxSpeed = 1000
	maxLead  = 60 * timeline.Second
)

// Command is one message from a client.
type Command struct {
	Op    string         `json:"op"`
	T     *timeline.Time `json:"t"`
	Epoch int64          `json:"epoch"`
	Speed *float64       `json:"speed"`
	Lead  *timeline.Time `json:"lead"`

	err error // what is wrong with the message
}

// Parse reads a message. A bad one gives a Command that is answered with an error.
func Parse(message []byte) (c Command) {
	if err := json.Unmarshal(message, &c); err != nil {
		return Command{err: errors.New(`a message is a JSON object with an "op", in which t, speed and lead are numbers and epoch is an integer`)}
	}
	switch {
	case c.Op != "seek" && c.Op != "play" && c.Op != "pause" && c.Op != "speed" && c.Op != "advance":
		// A command may wait in a queue, so it keeps little of what was sent.
		return Command{err: fmt.Errorf("there is no op %.40q: use seek, play, pause, speed or advance", c.Op)}
	case (c.Op == "seek" || c.Op == "advance") && c.T == nil:
		c.err = fmt.Errorf("%s needs t, in seconds", c.Op)
	case c.Op == "speed" && c.Speed == nil, c.Speed != nil && (*c.Speed <= 0 || *c.Speed > maxSpeed):
		c.err = fmt.Errorf("speed must be above 0 and at most %d", maxSpeed)
	case c.Lead != nil && (*c.Lead < 0 || *c.Lead > maxLead):
		c.err = fmt.Errorf("lead must be from 0 to %g seconds", maxLead.Seconds())
	}
	return c
}

func (c Command) isSeek() bool { return c.Op == "seek" && c.err == nil }
