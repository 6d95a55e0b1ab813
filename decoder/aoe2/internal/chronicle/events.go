package chronicle

import (
	"cmp"
	"fmt"
	"math"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/names"
	"hindsight/decoder/timeline"
)

func (c *Chronicle) readEvent(data []byte) {
	var event cade.Event
	if cade.Unmarshal(data, &event) != nil {
		c.Unreadable++
		return
	}
	switch e := event.GetKind().(type) {
	case *cade.Event_EntityKilled:
		c.died(e.EntityKilled.GetId(), e.EntityKilled.GetKillerId(), false)
	case *cade.Event_Damage:
		c.damaged(e.Damage)
	case *cade.Event_MonkConversion:
		c.converted(e.MonkConversion)
	case *cade.Event_PlayerChat:
		c.chatted(e.PlayerChat)
	case *cade.Event_Tribute:
		c.paid(e.Tribute)
	case *cade.Event_MarketTransaction:
		c.traded(e.MarketTransaction)
	case *cade.Event_NotificationResearchDone:
		c.researched(e.NotificationResearchDone.GetOwnerId(), e.NotificationResearchDone.GetTechId())
	case nil:
		c.Unknown++
	}
}

func (c *Chronicle) chatted(chat *cade.PlayerChat) {
	e := c.byPlayer(timeline.Chat, chat.GetPlayerId())
	e.Text = cade.Text(chat.GetText())
	e.Detail["sender"], e.Detail["channel"] = c.world.PlayerName(chat.GetPlayerId()), names.Channel(chat.GetChannel())
	c.tell(e)
}

func resource(attribute uint32) string {
	return cmp.Or(names.Resource(int32(attribute)), fmt.Sprintf("attribute %d", attribute))
}

func magnitude(n float32) float32 { return float32(math.Abs(float64(n))) }

func (c *Chronicle) paid(tribute *cade.Tribute) {
	sender, receiver := int32(tribute.GetSenderId()), int32(tribute.GetReceiverId())
	what, amount := resource(tribute.GetAttributeType()), magnitude(tribute.GetReceiverValueChange())
	e := c.byPlayer("tribute", sender)
	e.Target, e.Amount, e.Detail["resource"] = &receiver, cade.Finite(amount), what
	e.Text = fmt.Sprintf("%s sent %.0f %s to %s", c.world.PlayerName(sender), amount, what, c.world.PlayerName(receiver))
	c.tell(e)
}

// traded says "bought" or "sold" only if the amounts' signs show which, because
// how the game signs them is not documented.
func (c *Chronicle) traded(trade *cade.MarketTransaction) {
	goods, gold := trade.GetAttributeExchanged(), trade.GetGoldExchanged()
	verb := "traded"
	switch {
	case goods > 0 && gold < 0:
		verb = "bought"
	case goods < 0 && gold > 0:
		verb = "sold"
	}
	player, what := int32(trade.GetPlayerId()), resource(trade.GetAttributeType())
	e := c.byPlayer("market", player)
	e.Amount, e.Detail["resource"], e.Detail["gold"] = cade.Finite(goods), what, cade.Finite(gold)
	e.Text = fmt.Sprintf("%s %s %.0f %s for %.0f gold", c.world.PlayerName(player), verb, magnitude(goods), what, magnitude(gold))
	c.tell(e)
}

// progress is an age or a technology of one player.
type progress struct {
	kind          string
	player, value int32
}

// maxProgress bounds what is remembered; a game has a few thousand at most.
const maxProgress = 1 << 16

// isNew is false when another witness has just told of the same progress.
func (c *Chronicle) isNew(p progress) bool {
	if t, told := c.told[p]; told && c.frame.T-t <= lateWitness {
		return false
	}
	if len(c.told) >= maxProgress {
		clear(c.told)
	}
	c.told[p] = c.frame.T
	return true
}

var ageOfTechnology = map[int32]int32{101: 1, 102: 2, 103: 3}

func (c *Chronicle) researched(player, technology int32) {
	if age, isAge := ageOfTechnology[technology]; isAge {
		c.aged(player, age)
		return
	}
	if c.isNew(progress{"research", player, technology}) {
		e := c.byPlayer("research", player)
		e.Detail["technology"], e.Detail["name"] = technology, names.Technology(technology)
		e.Text = fmt.Sprintf("%s researched %s", c.world.PlayerName(player), names.Technology(technology))
		c.tell(e)
	}
}

func (c *Chronicle) aged(player, age int32) {
	if c.isNew(progress{"age", player, age}) {
		e := c.byPlayer("age", player)
		e.Amount, e.Detail["name"] = new(float64(age)), names.Age(age)
		e.Text = fmt.Sprintf("%s reached the %s", c.world.PlayerName(player), names.Age(age))
		c.tell(e)
	}
}
