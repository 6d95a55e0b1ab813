package schema

// The numbers of the models that Hindsight reads. Names differ between schemas, but
// no number has changed so far.
const (
	Root               = 0
	World              = 1
	Tile               = 3
	Player             = 5
	ScorePart          = 7
	Attributes         = 8
	Entity             = 9
	Dopple             = 10 // what a player remembers of something under the fog
	ActionEntity       = 11 // an entity that can be given orders
	CombatEntity       = 12
	Missile            = 13
	Building           = 14
	Master             = 16 // what all entities of one type and owner share
	MasterCombatEntity = 18
	MasterMissile      = 20
	MasterBuilding     = 21
	Research           = 34
	Options            = 35
	LobbySlot          = 36 // a player's place in the lobby
)

// Their fields, each named after its model.
const (
	RootWorld   = 0
	RootOptions = 1

	WorldTime     = 0
	WorldEntities = 1
	WorldPlayers  = 2
	WorldEnded    = 4
	WorldWidth    = 7
	WorldHeight   = 8
	WorldTiles    = 9
	WorldSight    = 17

	TileTerrain   = 0
	TileElevation = 2

	PlayerID           = 0
	PlayerName         = 1
	PlayerAttributes   = 2
	PlayerResearch     = 3
	PlayerMasters      = 4
	PlayerCivilisation = 5
	PlayerColour       = 7
	PlayerScoreParts   = 10
	PlayerResigned     = 13

	ScorePartPoints = 8

	AttributesFood       = 0
	AttributesWood       = 1
	AttributesStone      = 2
	AttributesGold       = 3
	AttributesAge        = 6
	AttributesPopulation = 11

	EntityID         = 0
	EntityType       = 1
	EntityOwner      = 2
	EntityX          = 3
	EntityY          = 4
	EntityZ          = 5
	EntityHeldAmount = 6
	EntityHeldType   = 7
	EntityState      = 8
	EntityIsDopple   = 10
	EntityHP         = 12
	EntityOwnMaster  = 14
	DoppleOwner      = 22
	BuildingPartOf   = 22 // linked_owner_id
	BuildingBuilt    = 31

	MasterID     = 0
	MasterLevel  = 1 // type
	MasterGroup  = 4
	MasterHP     = 5
	MasterRadius = 7
	MasterSpeed  = 53

	ResearchState = 1

	OptionsGameID     = 4
	OptionsLobbySlots = 17
	OptionsMapType    = 10
	OptionsMapFile    = 44

	LobbySlotTeam   = 1
	LobbySlotPlayer = 13
)

// Values of EntityState and ResearchState.
const (
	StateAlive = 2 // higher states mean dead
	StateDying = 4

	ResearchRunning = 2
	ResearchDone    = 3
)

// SimulatedGameID is the OptionsGameID that marks Hindsight's own simulations.
const SimulatedGameID = "hindsight-simulation"
