package sim

import "hindsight/decoder/aoe2/internal/cade"

// The chat channels.
const (
	toAll  = 1
	toTeam = 2
)

// Speakers: the first and the last player of each team.
const (
	team1First = iota
	team1Last
	team2First
	team2Last
)

var script = []struct {
	second, speaker int
	channel         int32
	text            string
	sendsGold       bool // to the ally
}{
	{second: 3, speaker: team1First, channel: toAll, text: "gl hf"},
	{second: 6, speaker: team2Last, channel: toAll, text: "you too"},
	{second: 96, speaker: team1Last, channel: toTeam, text: "going archers, you take knights"},
	{second: 150, speaker: team2First, channel: toTeam, text: "meet in the middle when the army is ready"},
	{second: 262, speaker: team1First, channel: toTeam, text: "short of gold for castle age"},
	{second: 268, speaker: team1Last, channel: toTeam, text: "sending", sendsGold: true},
	{second: 425, speaker: team1First, channel: toTeam, text: "push together now"},
	{second: 520, speaker: team2Last, channel: toTeam, text: "cannot keep up, can you spare gold?"},
	{second: 526, speaker: team2First, channel: toTeam, text: "this is all I can", sendsGold: true},
}

func (g *game) speaker(role int) *player {
	return g.players[[...]int{1, g.Players / 2, g.Players/2 + 1, g.Players}[role]]
}

// followScript has the players talk, and the second team resign at the end.
func (g *game) followScript() {
	for _, line := range script {
		if int(g.now) != line.second || !g.every(1) {
			continue
		}
		g.say(g.speaker(line.speaker), line.channel, line.text)
		if line.sendsGold {
			g.giveGold(g.speaker(line.speaker), g.speaker(line.speaker^1))
		}
	}
	for _, p := range g.players {
		if p.team == 2 && !p.resigned && g.secondsLeft() <= 3 {
			p.resigned = true
			g.say(p, toAll, "gg")
			g.addCommand(p, &cade.Command{Kind: &cade.Command_Resign{Resign: &cade.Resign{PlayerId: uint32(p.id)}}})
		}
	}
}

func (g *game) say(p *player, channel int32, text string) {
	g.addEvent(&cade.Event{Kind: &cade.Event_PlayerChat{PlayerChat: &cade.PlayerChat{PlayerId: p.id, Channel: channel, Text: []byte(text)}}})
}

func (g *game) giveGold(from, to *player) {
	amount := min(200, from.stock[gold])
	g.addCommand(from, &cade.Command{Kind: &cade.Command_GiveAttribute2{GiveAttribute2: &cade.GiveAttribute2{
		PlayerId: uint32(from.id), ToPlayerId: uint32(to.id), AttrId: gold, AttrAmount: float32(amount),
	}}})
	g.addEvent(&cade.Event{Kind: &cade.Event_Tribute{Tribute: &cade.Tribute{
		SenderId: uint32(from.id), ReceiverId: uint32(to.id), AttributeType: gold,
		SenderValueBefore: float32(from.stock[gold]), SenderValueChange: float32(-amount),
		ReceiverValueBefore: float32(to.stock[gold]), ReceiverValueChange: float32(amount),
	}}})
	from.stock[gold] -= amount
	to.stock[gold] += amount
}
