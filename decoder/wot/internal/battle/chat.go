package battle

import (
	"html"
	"regexp"
	"strings"

	"hindsight/decoder/timeline"
	"hindsight/decoder/wot/internal/calibration"
	"hindsight/decoder/wot/internal/packets"
	"hindsight/decoder/wot/internal/pickle"
)

var (
	// A line is the sender in one colour, "name[clan] (tank) : ", and the message in another.
	chatLine = regexp.MustCompile(`(?s)^<font [^>]*>([^<]*):(?:&nbsp;|\s)*</font>\s*<font color=.#(\w{6})[^>]*>(.*)$`)
	markup   = regexp.MustCompile(`<[^<>]*>`)

	// The stream tells the channel only by the colour of the message.
	channels = map[string]string{"FFFFFF": "all", "80D63A": "team", "FFC364": "platoon"}
)

// plainText takes the tags out first, since what a player typed is escaped.
func plainText(source string) string {
	text := html.UnescapeString(markup.ReplaceAllString(source, ""))
	return strings.TrimSpace(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\u00a0", " "))
}

func (b *battle) chat(line string) {
	parts := chatLine.FindStringSubmatch(line)
	if parts == nil { // the game's own notices have no sender
		b.event(timeline.Event{Kind: timeline.Chat, Text: plainText(line)})
		return
	}
	sender := plainText(parts[1])
	if end := strings.IndexAny(sender, "[ "); end > 0 {
		sender = sender[:end]
	}
	e := timeline.Event{Kind: timeline.Chat, Text: plainText(parts[3]), Detail: map[string]any{"sender": sender}}
	if channel, known := channels[strings.ToUpper(parts[2])]; known {
		e.Detail["channel"] = channel
	}
	for i := range b.tanks {
		if t := &b.tanks[i]; sender != "" && (t.Name == sender || t.Alias == sender) {
			e.Actor = &t.ID
			break
		}
	}
	b.event(e)
}

// ping tells of a chat action in which a player marks a point. The actions'
// numbers move, so it goes by what the arguments hold.
func (b *battle) ping(m calibration.ChatAction) {
	const pointSize = 12
	arguments, _ := pickle.AsTuple(m.Arguments).At(2).(map[string]any)
	values := pickle.Tuple{arguments["int64Arg1"], arguments["strArg1"], arguments["strArg2"]}
	sender, point := b.sender(values.Int(0)), values.String(2)
	if sender == nil || len(point) < pointSize {
		return
	}
	var r packets.Reader
	r.Reset([]byte(point))
	at := r.Place("")
	if !r.OK() || at.Ground() < 0.01 {
		return
	}
	kind := "marker"
	if name := values.String(1); name != "" && name == strings.ToUpper(name) {
		kind = strings.ToLower(strings.ReplaceAll(strings.ToValidUTF8(name, ""), "_", " "))
	}
	b.event(timeline.Event{Kind: ping, Actor: &sender.ID, At: at.Point(), Text: kind})
}

// sender finds a tank by its id or, as older clients name it, by its player's account.
func (b *battle) sender(number int) *tank {
	for i := range b.tanks {
		if t := &b.tanks[i]; number != 0 && (int(t.ID) == number || t.Account == int64(number)) {
			return t
		}
	}
	return nil
}
