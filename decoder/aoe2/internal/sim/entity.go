package sim

import (
	"math"

	"hindsight/decoder/aoe2/internal/cade"
	"hindsight/decoder/aoe2/internal/schema"
)

type entity struct {
	*kind
	id    int32
	owner *player
	shown
	sent          *shown // nil until the stream has it
	changed, gone bool

	target  *entity // what it gathers, builds, fights or flies at
	depot   *entity // where a villager is taking its load
	shooter *entity
	goal    point
	place   point // beside the target, or in the army's formation
	job     int
	army    *army
	busy    float64 // until then it reloads, trains, rests or decays
	trained float64
}

// shown is the part of an entity that the stream carries.
type shown struct {
	at           point
	health, held float64
	holds        int
	facet        uint8
	dying, built bool
}

func (e *entity) alive() bool { return e != nil && !e.gone && !e.dying }

func (g *game) spawn(k *kind, owner *player, at point) *entity {
	g.lastID++
	e := &entity{kind: k, id: g.lastID, owner: owner, goal: at, place: g.around(point{}, 1)}
	e.shown = shown{at: at, health: k.hp, held: k.amount, holds: k.yields}
	if k == arrow {
		e.id = -e.id
	}
	if k.model != schema.Entity {
		g.active = append(g.active, e)
	}
	g.touch(e)
	return e
}

func (g *game) touch(e *entity) {
	if !e.changed {
		e.changed, g.changed = true, append(g.changed, e)
	}
}

func (g *game) remove(e *entity) {
	e.gone = true
	g.touch(e)
}

// walk moves e to within reach of goal, and tells whether it was there already.
func (g *game) walk(e *entity, goal point, reach, elapsed float64) bool {
	if e.at.distance(goal) <= reach+0.01 {
		return true
	}
	e.facet = uint8(8 + 7.9*math.Atan2(goal.y-e.at.y, goal.x-e.at.x)/math.Pi)
	next, edge := e.at.towards(goal, e.speed*elapsed), float64(g.MapSize)-0.1
	e.at = point{max(0.1, min(edge, next.x)), max(0.1, min(edge, next.y))}
	g.touch(e)
	return false
}

func (g *game) act(e *entity, elapsed float64) {
	switch {
	case e.gone:
	case e.dying:
		if g.now >= e.busy {
			g.remove(e)
		}
	case e.kind == arrow:
		if g.walk(e, e.target.at, 0.4, elapsed) {
			g.hit(e.shooter, e.target)
			g.remove(e)
		}
	case e.kind == villager:
		g.work(e, elapsed)
	case e.kind == deer || e.kind == scout:
		g.roam(e, elapsed)
	case e.model == schema.Building:
		if e.built && e.attack > 0 {
			g.fight(e, elapsed)
		}
	case !g.fight(e, elapsed):
		g.march(e, elapsed)
	}
}

// roam wanders over open ground: a deer a little way, and a scout far.
func (g *game) roam(e *entity, elapsed float64) {
	if !g.walk(e, e.goal, 0, elapsed) || g.now < e.busy {
		return
	}
	goal := g.around(e.at, 3+4*e.sight)
	for p := e.at; p != goal; {
		if p = p.towards(goal, 0.5); !g.land.holds(p) || g.land.at(p).blocked {
			return
		}
	}
	if e.goal = goal; e.kind == deer {
		e.busy = g.now + 5 + 20*g.random.Float64()
		return
	}
	g.order(e.owner, &cade.Command{Kind: &cade.Command_Move{Move: &cade.Order{TargetId: -1, Location: goal.message(), UnitIds: []int32{e.id}}}})
}

// work has a villager build, gather, or carry its load to the nearest depot.
func (g *game) work(e *entity, elapsed float64) {
	switch {
	case e.target.alive() && e.target.model == schema.Building && !e.target.built:
		if site := e.target; g.walk(e, site.at, site.radius+0.4, elapsed) {
			site.health = min(site.hp, site.health+site.hp*elapsed/buildSeconds)
			site.built = site.health == site.hp
			g.touch(site)
		}
	case e.held >= load:
		if !e.depot.alive() {
			e.depot = e.owner.depotFor(e)
		}
		if e.depot != nil && g.walk(e, e.depot.at, e.depot.radius+0.3, elapsed) {
			e.owner.stock[e.holds] += e.held
			e.owner.gathered += e.held
			e.held, e.depot = 0, nil
			g.touch(e)
		}
	case !e.target.alive() || e.target.amount == 0 || e.target.yields != e.job:
		if g.now >= e.busy {
			e.target, e.busy = g.sourceFor(e), g.now+3
		}
	case g.walk(e, e.target.at.plus(e.place), 0, elapsed) && g.now >= e.busy:
		e.held, e.holds, e.busy = e.held+gatherRate, e.job, g.now+1
		g.touch(e)
		g.touch(e.target)
		if e.target.held -= gatherRate; e.target.held <= 0 {
			g.remove(e.target)
		}
	}
}

// sourceFor picks a resource close to home, with some chance so that villagers spread out.
func (g *game) sourceFor(e *entity) *entity {
	var best *entity
	nearest := math.Inf(1)
	for _, sources := range [][]*entity{e.owner.buildings, g.resources} {
		for _, source := range sources {
			if source.yields != e.job || source.amount == 0 || !source.alive() {
				continue
			}
			if distance := source.at.distance(e.owner.home); distance < nearest {
				if distance += 4 * g.random.Float64(); distance < nearest {
					best, nearest = source, distance
				}
			}
		}
	}
	if best != nil {
		g.order(e.owner, &cade.Command{Kind: &cade.Command_Interact{Interact: &cade.Order{TargetId: best.id, Location: best.at.message(), UnitIds: []int32{e.id}}}})
	}
	return best
}
