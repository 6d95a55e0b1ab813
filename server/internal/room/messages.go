package room

import (
	"encoding/json"
	"regexp"
	"slices"
	"sync"

	"hindsight/decoder/timeline"
)

// View is what the room is looking at.
type View struct {
	T       timeline.Time     `json:"t"`
	Playing bool              `json:"playing"`
	Speed   float64           `json:"speed"`
	Loop    *[2]timeline.Time `json:"loop"`

	Selected  *int32         `json:"selected"`
	Following bool           `json:"following"`
	Centre    timeline.Point `json:"centre"`
	Zoom      float64        `json:"zoom"`
	Fog       *int32         `json:"fog"`
	Merged    bool           `json:"merged"`
}

// drawing is one that is still being made.
type drawing struct {
	Tool   string       `json:"tool"`
	Colour string       `json:"colour"`
	Points [][2]float64 `json:"points"`
}

var colour = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)

type incoming struct {
	Op      string
	View    *View
	At      *timeline.Point
	Drawing *drawing
	Member  string
	Steers  bool
	Name    string
	Alone   bool
}

// refusal is an error in words for the member.
type refusal string

func (r refusal) Error() string { return string(r) }

func parse(data []byte) (m incoming, err error) {
	const maxSpeed = 1000
	switch {
	case json.Unmarshal(data, &m) != nil:
		return m, refusal("A message is a JSON object of at most 4 KiB, with the fields that /api/v1/openapi.yaml lists.")
	case !slices.Contains([]string{"view", "pointer", "saved", "status", "lead", "allow"}, m.Op):
		return m, refusal("op must be view, pointer, saved, status, lead or allow.")
	case m.Op == "view" && (m.View == nil || m.View.Speed <= 0 || m.View.Speed > maxSpeed || m.View.Zoom < 1):
		return m, refusal("A view needs a speed above 0 and up to 1000, and a zoom of 1 or more.")
	case m.Drawing != nil && (m.Drawing.Tool != "arrow" && m.Drawing.Tool != "pen" || !colour.MatchString(m.Drawing.Colour) || len(m.Drawing.Points) == 0):
		return m, refusal("A drawing needs the tool arrow or pen, a colour such as #ffcc00, and points.")
	}
	return m, nil
}

type outgoing struct {
	Op      string          `json:"op"`
	You     string          `json:"you,omitempty"`
	Members []listedMember  `json:"members,omitempty"`
	HasView *bool           `json:"has_view,omitempty"`
	From    string          `json:"from,omitempty"`
	View    *View           `json:"view,omitempty"`
	Age     *float64        `json:"age,omitempty"`
	At      *timeline.Point `json:"at,omitempty"`
	Drawing *drawing        `json:"drawing,omitempty"`
	Detail  string          `json:"detail,omitempty"`
}

type listedMember struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Leads    bool   `json:"leads"`
	Steers   bool   `json:"steers"`
	Alone    bool   `json:"alone"`
	CanWrite bool   `json:"can_write"`
}

// encode puts off the work until a member reads the message, outside the room's lock.
func encode(m outgoing) func() []byte {
	return sync.OnceValue(func() []byte {
		data, _ := json.Marshal(m) // its numbers all came from JSON
		return data
	})
}
