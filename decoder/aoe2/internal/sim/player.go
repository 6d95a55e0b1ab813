package sim

import (
	"math"
	"slices"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/schema"
)

type player struct {
	id, team int32
	home     point
	facing   float64 // towards the middle of the map
	delay    float64 // seconds behind the plan

	stock               amounts
	age                 int
	gathered, destroyed float64
	resigned            bool
	sent                playerStats

	units, buildings []*entity
	villagers        int // ever trained
	armies           []*army
	homeArmy         *army // the army that new soldiers join
	nextAttack       float64

	nextStep     int              // the index of the next step in the plan
	researching  int32            // a technology, or 0
	researchEnds float64          // when it will be done
	research     []researchChange // not yet written
}

type researchChange struct {
	technology int32
	state      int16
}

// placePlayers puts the players in a ring. The first half of them are team 1.
func (g *game) placePlayers() {
	g.players = []*player{{}}
	for i := range g.Players {
		angle := 2*math.Pi*(float64(i)+0.5)/float64(g.Players) + 0.15
		half := float64(g.MapSize) / 2
		home := g.middle().plus(polar(angle, half*0.72))
		g.players = append(g.players, &player{
			id: int32(i + 1), team: int32(1 + 2*i/g.Players), facing: angle + math.Pi,
			home: point{math.Round(home.x), math.Round(home.y)}, delay: 9 * float64(i), nextAttack: 2 * waveSeconds,
			stock: amounts{food: 200, wood: 200, stone: 200, gold: 100},
		})
	}
}

func (g *game) buildBase(p *player) {
	centre := g.placeFoundation(p, townCentre)
	centre.built, centre.health = true, townCentre.hp
	for _, k := range townCentreParts {
		part := g.spawn(k, p, centre.at)
		part.built, part.whole, centre.parts = true, centre, append(centre.parts, part)
	}
	g.spawn(muleCart, p, p.home.plus(polar(p.facing+math.Pi, 4)))
	g.addResourceCluster(bush, p.home.plus(polar(p.facing+1.7, 8)), 6)
	g.addResourceCluster(goldMine, p.home.plus(polar(p.facing-1.9, 9)), 6)
	g.addResourceCluster(stoneMine, p.home.plus(polar(p.facing-1.3, 10)), 4)
	g.addResourceCluster(goldMine, p.home.plus(polar(p.facing+0.6, 20)), 4)
	p.startArmy()
	for range g.Villagers {
		g.addUnit(p, villager, g.around(p.home.plus(polar(p.facing, 4)), 1.5))
	}
	g.addUnit(p, scout, p.home.plus(polar(p.facing, 6)))
}

func (p *player) startArmy() {
	p.homeArmy = &army{at: p.home.plus(polar(p.facing, 13))}
	p.armies = append(p.armies, p.homeArmy)
}

func (g *game) addUnit(p *player, k *kind, at point) {
	e := g.spawn(k, p, at)
	p.units = append(p.units, e)
	if k == villager {
		e.job = jobs[p.villagers%len(jobs)]
		p.villagers++
	} else if k.attack > 0 {
		e.army, p.homeArmy.soldiers = p.homeArmy, append(p.homeArmy.soldiers, e)
	}
}

// placeFoundation lays a foundation where that kind of building belongs.
func (g *game) placeFoundation(p *player, k *kind) *entity {
	near, margin := p.home.plus(polar(p.facing+2*g.random.Float64()-1, 8)), 1.0
	switch k {
	case townCentre, farm:
		near, margin = p.home, 0
	case house:
		near, margin = p.home.plus(polar(p.facing+1.1, 10)), 0
	case mill:
		near = p.home.plus(polar(p.facing+1.7, 6))
	case miningCamp:
		near = p.home.plus(polar(p.facing-1.7, 7))
	case lumberCamp:
		near = p.home.plus(polar(p.facing+math.Pi, 8))
	}
	at, _ := g.freePlace(near, k.radius, margin) // with no room it is built on top
	site := g.spawn(k, p, at)
	site.health, p.buildings = 1, append(p.buildings, site)
	return site
}

func (p *player) dropSiteFor(e *entity) (best *entity) {
	camp := [...]*kind{food: mill, wood: lumberCamp, stone: miningCamp, gold: miningCamp}[e.heldResource]
	for _, b := range p.buildings {
		if (b.kind == townCentre || b.kind == camp) && b.built && b.alive() && (best == nil || e.at.distance(b.at) < e.at.distance(best.at)) {
			best = b
		}
	}
	return best
}

func (p *player) pay(cost amounts) bool {
	for i := range cost {
		if p.stock[i] < cost[i] {
			return false
		}
	}
	for i := range cost {
		p.stock[i] -= cost[i]
	}
	return true
}

// decide makes a player's decisions, twice a second.
func (g *game) decide(p *player) {
	dead := func(e *entity) bool { return !e.alive() }
	p.units, p.buildings = slices.DeleteFunc(p.units, dead), slices.DeleteFunc(p.buildings, dead)
	if p.researching != 0 && g.now >= p.researchEnds {
		g.finishResearch(p)
	}
	if saving := g.followPlan(p); !saving {
		g.train(p)
	}
	g.trade(p)
	g.moveArmies(p)
}

// followPlan starts the next step of the plan, and tells whether the player must
// first save resources for it.
func (g *game) followPlan(p *player) (saving bool) {
	if p.nextStep == len(plan) || g.now < plan[p.nextStep].notBefore+p.delay*min(1, g.now/200) {
		return false
	}
	next := plan[p.nextStep]
	builder := slices.IndexFunc(p.units, func(e *entity) bool {
		return e.kind == villager && (!e.target.alive() || e.target.model != schema.Building || e.target.built)
	})
	switch {
	case builder < 0 || (next.building == nil && p.researching != 0):
		return false
	case next.building == nil && p.pay(next.cost):
		p.researching, p.researchEnds = next.technology, g.now+researchSeconds
		p.research = append(p.research, researchChange{p.researching, schema.ResearchRunning})
		g.addCommand(p, &cade.Command{Kind: &cade.Command_Research{Research: &cade.Research{UnitPlayerId: uint32(p.id), TechId: p.researching}}})
	case next.building != nil && p.pay(next.building.cost):
		e := p.units[builder]
		e.target = g.placeFoundation(p, next.building)
		g.addCommand(p, &cade.Command{Kind: &cade.Command_Build{Build: &cade.Build{
			UnitPlayerId: uint32(p.id), ObjId: int32(next.building.id), Location: e.target.at.message(), UnitIds: []int32{e.id},
		}}})
	default:
		return true
	}
	p.nextStep++
	return false
}

func (g *game) finishResearch(p *player) {
	if p.researching == feudalAge+int32(p.age) && p.age < 3 {
		p.age++
	}
	p.research = append(p.research, researchChange{p.researching, schema.ResearchDone})
	g.addEvent(&cade.Event{Kind: &cade.Event_NotificationResearchDone{
		NotificationResearchDone: &cade.NotificationResearchDone{OwnerId: p.id, TechId: p.researching},
	}})
	p.researching = 0
}

func (g *game) train(p *player) {
	villagers := 0
	for _, e := range p.units {
		if e.kind == villager {
			villagers++
		}
	}
	for _, b := range p.buildings {
		if b.trains == nil || !b.built || g.now < b.trainingEnds || len(p.units) >= g.Population {
			continue
		}
		k := b.trains[p.age]
		if (k == villager && villagers >= g.Population*9/20) || !p.pay(k.cost) {
			continue
		}
		b.trainingEnds = g.now + g.trainingSeconds(p, k)
		g.addUnit(p, k, b.at.plus(polar(p.facing, b.radius+0.5)))
		g.addCommand(p, &cade.Command{Kind: &cade.Command_MultiQueue{MultiQueue: &cade.MultiQueue{
			PlayerId: uint32(p.id), TrainId: int32(k.id), TrainCount: 1, BuildingIds: []int32{b.id},
		}}})
	}
}

// trainingSeconds slows down team 2 near the end, so that the game has a winner.
func (g *game) trainingSeconds(p *player, k *kind) float64 {
	seconds := 480 / float64(g.Population)
	switch {
	case k == villager:
		return seconds * 0.6
	case p.team == 2 && g.secondsLeft() < 270:
		return seconds * 3
	}
	return seconds
}

func (g *game) secondsLeft() float64 { return float64((g.Frames-g.frame)*g.StepMillis) / 1000 }

// trade sells spare food, if the player has a market.
func (g *game) trade(p *player) {
	const lot, price = 500, 330
	if p.stock[food] < 1500 || !g.every(30) || !slices.ContainsFunc(p.buildings, func(b *entity) bool { return b.kind == market && b.built }) {
		return
	}
	g.addCommand(p, &cade.Command{Kind: &cade.Command_SellCommodity{SellCommodity: &cade.Trade{PlayerId: uint32(p.id), AttrId: food, LotCount: lot / 100}}})
	g.addEvent(&cade.Event{Kind: &cade.Event_MarketTransaction{MarketTransaction: &cade.MarketTransaction{
		PlayerId: uint32(p.id), AttributeType: food, AttributeBefore: float32(p.stock[food]), GoldBefore: float32(p.stock[gold]),
		AttributeExchanged: -lot, GoldExchanged: price,
	}}})
	p.stock[food] -= lot
	p.stock[gold] += price
}
