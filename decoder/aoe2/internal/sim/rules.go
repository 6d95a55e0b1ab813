package sim

import "hindsight/decoder/aoe2/internal/schema"

const (
	food = iota
	wood
	stone
	gold
)

// amounts has a number for each resource.
type amounts [4]float64

// kind is a type of entity. The ids are the game's, so that names are found.
type kind struct {
	id    int16
	model uint8
	// sentAs is the model in the stream, where the game uses another than the one that it acts as.
	sentAs uint8
	hp     float64
	radius float64
	sight  float64
	cost   amounts

	speed, attack, attackRange float64
	trains                     []*kind // by age

	resourceType int // the resource that it holds, if amount is not 0
	amount       float64
}

var (
	oak       = &kind{id: 349, model: schema.Entity, hp: 20, radius: 0.5, resourceType: wood, amount: 125}
	pine      = &kind{id: 350, model: schema.Entity, hp: 20, radius: 0.5, resourceType: wood, amount: 125}
	bush      = &kind{id: 59, model: schema.Entity, radius: 0.5, resourceType: food, amount: 150}
	goldMine  = &kind{id: 66, model: schema.Entity, radius: 0.5, resourceType: gold, amount: 800}
	stoneMine = &kind{id: 102, model: schema.Entity, radius: 0.5, resourceType: stone, amount: 350}
	fish      = &kind{id: 53, model: schema.Entity, radius: 0.5, resourceType: food, amount: 200}
	deer      = &kind{id: 65, model: schema.CombatEntity, hp: 5, radius: 0.3, speed: 0.7, resourceType: food, amount: 140}

	villager  = &kind{id: 83, model: schema.CombatEntity, hp: 25, radius: 0.2, sight: 4, speed: 1.1, cost: amounts{food: 50}}
	scout     = &kind{id: 448, model: schema.CombatEntity, hp: 45, radius: 0.25, sight: 7, speed: 1.7}
	militia   = &kind{id: 74, model: schema.CombatEntity, hp: 40, radius: 0.2, sight: 5, speed: 1.1, attack: 4, cost: amounts{food: 50, gold: 20}}
	spearman  = &kind{id: 93, model: schema.CombatEntity, hp: 45, radius: 0.2, sight: 5, speed: 1.2, attack: 5, cost: amounts{food: 35, wood: 25}}
	archer    = &kind{id: 4, model: schema.CombatEntity, hp: 30, radius: 0.2, sight: 6, speed: 1.15, attack: 4, attackRange: 4, cost: amounts{wood: 25, gold: 45}}
	knight    = &kind{id: 38, model: schema.CombatEntity, hp: 100, radius: 0.25, sight: 5, speed: 1.5, attack: 10, cost: amounts{food: 60, gold: 75}}
	trebuchet = &kind{id: 331, model: schema.CombatEntity, sentAs: schema.Building, hp: 150, radius: 0.5, sight: 8, speed: 0.9, attack: 20, attackRange: 7, cost: amounts{wood: 200, gold: 200}}
	muleCart  = &kind{id: 1808, model: schema.CombatEntity, sentAs: schema.Building, hp: 300, radius: 0.5, sight: 2, speed: 0.8}
	arrow     = &kind{id: 363, model: schema.Missile, radius: 0.1, speed: 7}

	townCentre = &kind{id: 109, model: schema.Building, hp: 2400, radius: 2, sight: 9, attack: 5, attackRange: 6, trains: []*kind{villager, villager, villager, villager}}
	house      = &kind{id: 70, model: schema.Building, hp: 550, radius: 1, sight: 3, cost: amounts{wood: 25}}
	mill       = &kind{id: 68, model: schema.Building, hp: 600, radius: 1, sight: 5, cost: amounts{wood: 100}}
	farm       = &kind{id: 50, model: schema.Building, hp: 480, radius: 1.5, sight: 2, cost: amounts{wood: 60}, resourceType: food, amount: 1e6}
	lumberCamp = &kind{id: 562, model: schema.Building, hp: 600, radius: 1, sight: 5, cost: amounts{wood: 100}}
	miningCamp = &kind{id: 584, model: schema.Building, hp: 600, radius: 1, sight: 5, cost: amounts{wood: 100}}
	barracks   = &kind{id: 12, model: schema.Building, hp: 1200, radius: 1.5, sight: 6, cost: amounts{wood: 175}, trains: []*kind{militia, spearman, spearman, spearman}}
	archery    = &kind{id: 87, model: schema.Building, hp: 1500, radius: 1.5, sight: 6, cost: amounts{wood: 175}, trains: []*kind{archer, archer, archer, archer}}
	stable     = &kind{id: 101, model: schema.Building, hp: 1500, radius: 1.5, sight: 6, cost: amounts{wood: 175}, trains: []*kind{knight, knight, knight, knight}}
	blacksmith = &kind{id: 103, model: schema.Building, hp: 1800, radius: 1.5, sight: 6, cost: amounts{wood: 150}}
	market     = &kind{id: 84, model: schema.Building, hp: 1800, radius: 2, sight: 6, cost: amounts{wood: 175}}
	tower      = &kind{id: 79, model: schema.Building, hp: 850, radius: 0.5, sight: 10, attack: 5, attackRange: 7, cost: amounts{wood: 35, stone: 125}}
	castle     = &kind{id: 82, model: schema.Building, hp: 4800, radius: 2, sight: 11, attack: 11, attackRange: 8, cost: amounts{stone: 450}, trains: []*kind{trebuchet, trebuchet, trebuchet, trebuchet}}

	// A real game is full of these, which do nothing here.
	flare           = &kind{id: 112, model: schema.Entity}
	placeholder     = &kind{id: 1902, model: schema.Entity}
	remains         = &kind{id: 3, model: schema.Entity, radius: 0.2}
	townCentreParts = []*kind{buildingPart(618), buildingPart(619), buildingPart(620), buildingPart(890), buildingPart(1649)}

	kinds = append([]*kind{
		oak, pine, bush, goldMine, stoneMine, fish, deer, villager, scout, militia, spearman, archer, knight, arrow,
		townCentre, house, mill, farm, lumberCamp, miningCamp, barracks, archery, stable, blacksmith, market, tower, castle,
		trebuchet, muleCart, flare, placeholder, remains,
	}, townCentreParts...)
)

func buildingPart(id int16) *kind {
	return &kind{id: id, model: schema.Entity, sentAs: schema.Building, hp: 2400, radius: 2}
}

// planStep is a building or a technology.
type planStep struct {
	notBefore  float64 // seconds
	building   *kind
	technology int32
	cost       amounts
}

const feudalAge = 101 // the technology; the next two ages follow it

// plan is what every player builds and researches, in order.
var plan = []planStep{
	{notBefore: 2, building: house},
	{notBefore: 8, building: lumberCamp},
	{notBefore: 22, building: mill},
	{notBefore: 35, building: house},
	{notBefore: 45, building: miningCamp},
	{notBefore: 55, technology: 22, cost: amounts{gold: 50}},
	{notBefore: 60, building: farm},
	{notBefore: 70, building: barracks},
	{notBefore: 80, building: farm},
	{notBefore: 90, building: house},
	{notBefore: 110, technology: feudalAge, cost: amounts{food: 500}},
	{notBefore: 120, building: farm},
	{notBefore: 140, building: archery},
	{notBefore: 150, building: house},
	{notBefore: 160, technology: 202, cost: amounts{food: 100, wood: 50}},
	{notBefore: 170, building: farm},
	{notBefore: 185, building: blacksmith},
	{notBefore: 195, building: house},
	{notBefore: 205, building: tower},
	{notBefore: 220, building: market},
	{notBefore: 230, technology: 199, cost: amounts{food: 100, gold: 50}},
	{notBefore: 240, building: farm},
	{notBefore: 250, building: house},
	{notBefore: 270, technology: feudalAge + 1, cost: amounts{food: 800, gold: 200}},
	{notBefore: 305, building: stable},
	{notBefore: 315, building: house},
	{notBefore: 330, technology: 213, cost: amounts{food: 175, wood: 50}},
	{notBefore: 345, building: lumberCamp},
	{notBefore: 360, building: house},
	{notBefore: 380, building: castle},
	{notBefore: 400, technology: 67, cost: amounts{food: 150}},
	{notBefore: 420, building: house},
	{notBefore: 480, technology: feudalAge + 2, cost: amounts{food: 1000, gold: 800}},
}

// jobs is what villagers gather, in the order that they are trained.
var jobs = []int{food, wood, food, wood, food, wood, gold, wood, food, gold, wood, stone, food, wood, gold}

const (
	gatherRate      = 3.0 // a second
	carryCapacity   = 20
	buildSeconds    = 12
	researchSeconds = 25
	reloadSeconds   = 1.5 // seconds
	decaySeconds    = 3
	siegeBonus      = 4 // soldiers hit buildings this much harder, as there are no rams
)

var playerNames = []string{"Gaia", "Sim Alpha", "Sim Bravo", "Sim Charlie", "Sim Delta", "Sim Echo", "Sim Foxtrot", "Sim Golf", "Sim Hotel"}
