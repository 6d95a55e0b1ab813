package events

import (
	"cmp"
	"fmt"
	"math"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/names"
	"hindsight/decoder/timeline"
)

func (w *Writer) readEvent(data []byte) {
	var event cade.Event
	if cade.Unmarshal(data, &event) != nil {
		w.Unreadable++
		return
	}
	switch e := event.GetKind().(type) {
	case *cade.Event_EntityKilled:
		w.onDeath(e.EntityKilled.GetId(), e.EntityKilled.GetKillerId(), false)
	case *cade.Event_Damage:
		w.onDamage(e.Damage)
	case *cade.Event_MonkConversion:
		w.onConversion(e.MonkConversion)
	case *cade.Event_PlayerChat:
		w.onChat(e.PlayerChat)
	case *cade.Event_Tribute:
		w.onTribute(e.Tribute)
	case *cade.Event_MarketTransaction:
		w.onMarket(e.MarketTransaction)
	case *cade.Event_NotificationResearchDone:
		w.onResearch(e.NotificationResearchDone.GetOwnerId(), e.NotificationResearchDone.GetTechId())
	case nil:
		w.Unknown++
	}
}

func (w *Writer) onChat(chat *cade.PlayerChat) {
	e := w.playerEvent(timeline.Chat, chat.GetPlayerId())
	e.Text = cade.Text(chat.GetText())
	e.Detail["sender"], e.Detail["channel"] = w.world.PlayerName(chat.GetPlayerId()), names.Channel(chat.GetChannel())
	w.write(e)
}

func resource(attribute uint32) string {
	return cmp.Or(names.Resource(int32(attribute)), fmt.Sprintf("attribute %d", attribute))
}

func magnitude(n float32) float32 { return float32(math.Abs(float64(n))) }

func (w *Writer) onTribute(tribute *cade.Tribute) {
	sender, receiver := int32(tribute.GetSenderId()), int32(tribute.GetReceiverId())
	what, amount := resource(tribute.GetAttributeType()), magnitude(tribute.GetReceiverValueChange())
	e := w.playerEvent("tribute", sender)
	e.Target, e.Amount, e.Detail["resource"] = &receiver, cade.Finite(amount), what
	e.Text = fmt.Sprintf("%s sent %.0f %s to %s", w.world.PlayerName(sender), amount, what, w.world.PlayerName(receiver))
	w.write(e)
}

// onMarket says "bought" or "sold" only if the amounts' signs show which, because
// how the game signs them is not documented.
func (w *Writer) onMarket(trade *cade.MarketTransaction) {
	goods, gold := trade.GetAttributeExchanged(), trade.GetGoldExchanged()
	verb := "traded"
	switch {
	case goods > 0 && gold < 0:
		verb = "bought"
	case goods < 0 && gold > 0:
		verb = "sold"
	}
	player, what := int32(trade.GetPlayerId()), resource(trade.GetAttributeType())
	e := w.playerEvent("market", player)
	e.Amount, e.Detail["resource"], e.Detail["gold"] = cade.Finite(goods), what, cade.Finite(gold)
	e.Text = fmt.Sprintf("%s %s %.0f %s for %.0f gold", w.world.PlayerName(player), verb, magnitude(goods), what, magnitude(gold))
	w.write(e)
}

// progress is an age or a technology of one player.
type progress struct {
	kind          string
	player, value int32
}

// maxProgress bounds what is remembered; a game has a few thousand at most.
const maxProgress = 1 << 16

// isNew is false if the same progress was already reported within reportWindow.
func (w *Writer) isNew(p progress) bool {
	if t, found := w.lastReported[p]; found && w.frame.T-t <= reportWindow {
		return false
	}
	if len(w.lastReported) >= maxProgress {
		clear(w.lastReported)
	}
	w.lastReported[p] = w.frame.T
	return true
}

var ageOfTechnology = map[int32]int32{101: 1, 102: 2, 103: 3}

func (w *Writer) onResearch(player, technology int32) {
	if age, isAge := ageOfTechnology[technology]; isAge {
		w.onAge(player, age)
		return
	}
	if w.isNew(progress{"research", player, technology}) {
		e := w.playerEvent("research", player)
		e.Detail["technology"], e.Detail["name"] = technology, names.Technology(technology)
		e.Text = fmt.Sprintf("%s researched %s", w.world.PlayerName(player), names.Technology(technology))
		w.write(e)
	}
}

func (w *Writer) onAge(player, age int32) {
	if w.isNew(progress{"age", player, age}) {
		e := w.playerEvent("age", player)
		e.Amount, e.Detail["name"] = new(float64(age)), names.Age(age)
		e.Text = fmt.Sprintf("%s reached the %s", w.world.PlayerName(player), names.Age(age))
		w.write(e)
	}
}
