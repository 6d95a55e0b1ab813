openapi: 3.0.3
info:
  title: Hindsight
  version: "1"
  license: {name: MIT}
  description: |
    `t` is seconds on the recording's clock, to the millisecond, and never runs backwards. `from` and `to` include
    their bound. `x` and `y` lie on the map and `z` is height: metres for tanks (east, north), tiles for Age of Empires.
    Angles are radians, clockwise from north. What is not known is `null` or absent. A route that takes the library's
    filters answers 400 to a query parameter that it does not know, and any other route ignores it. Later releases may add routes and fields, and rename or remove none.
servers: [{url: /api/v1}]
security: [{}, {token: []}, {cookie: []}]
paths:
  /openapi.yaml:
    get:
      summary: This file.
      responses:
        "200": {description: OpenAPI 3., content: {application/yaml: {}}}
  /session:
    get:
      summary: What the caller may do.
      responses:
        "200": {$ref: "#/components/responses/Session"}
    post:
      summary: Trade the token, or a member's key or link, for an HttpOnly cookie.
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [token], properties: {token: {type: string}}}}}
      responses:
        "200": {$ref: "#/components/responses/Session"}
        default: {$ref: "#/components/responses/Problem"}
    delete:
      summary: Sign out.
      responses:
        "204": {description: The cookie is cleared.}
  /games:
    get:
      summary: The games that this server reads.
      responses:
        "200":
          description: All of them.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Game"}}}}]}}}
        default: {$ref: "#/components/responses/Problem"}
  /games/{game}/demo:
    post:
      summary: Generate the game's simulated demo and upload it.
      parameters: [{name: game, in: path, required: true, schema: {type: string}}, {name: seat, in: query, description: "Tanks: which of the battle's 30 players records it. Those from 15 on are the other team. 30 is player 1 again, after reconnecting.", schema: {type: integer, minimum: 0, default: 0}}, {name: battle, in: query, description: "Tanks: which of an evening's battles it is.", schema: {type: integer, minimum: 0, maximum: 9, default: 0}}]
      responses: &uploaded
        "200": {description: These bytes are in the library already., content: &replay {application/json: {schema: {$ref: "#/components/schemas/Replay"}}}}
        "201": {description: Stored and decoded., content: *replay}
        "202": {description: Stored and still decoding. Poll the replay., content: *replay}
        default: {$ref: "#/components/responses/Problem"}
  /replays:
    post:
      summary: Upload a replay. The content decides the format.
      description: 413 is too large, 415 not a supported format, 422 nothing readable, 503 a full queue (see Retry-After), 507 a full disk.
      parameters: [{name: name, in: query, description: The file's name when the body is the bytes., schema: {type: string}}]
      requestBody:
        required: true
        content:
          multipart/form-data: {schema: {type: object, required: [file], properties: {file: {type: string, format: binary}}}}
          application/octet-stream: {schema: {type: string, format: binary}}
      responses: *uploaded
    get:
      summary: Find replays.
      parameters:
        - &game {$ref: "#/components/parameters/game"}
        - {name: map, in: query, description: The map's key., schema: {type: string}}
        - &player {$ref: "#/components/parameters/player"}
        - &account {name: account, in: query, description: "An account, which becomes the subject. It says who is meant when several people have had the name in `player`.", schema: {type: string}}
        - &spawn {name: spawn, in: query, description: "The subject's `side`, or several with commas.", schema: {type: string}}
        - &realm {name: realm, in: query, description: "Such as `EU`. A replay whose realm is unknown matches any.", schema: {type: string}}
        - &training {name: training, in: query, description: Leaves out training rooms and tutorials., schema: {type: string, enum: ["false"]}}
        - &tz {name: tz, in: query, description: "The zone whose days are meant, such as `Europe/Warsaw`. Without it a battle's day is that of `played_at`. For `period`, evenings and the order by date, a file with no `started_at` counts as played in this zone, or else in UTC.", schema: {type: string}}
        - &simulated {name: simulated, in: query, description: Leaves out simulated battles., schema: {type: string, enum: ["false"]}}
        - &group {name: group, in: query, description: "Counts each battle once, as the matching replay that has notes, a title, tags, links or a room, or else results, or else covers most of it.", schema: {type: string, enum: [battle]}}
        - &clan {$ref: "#/components/parameters/clan"}
        - &arena {name: arena, in: query, description: The replays of the battle with this `arena_id`., schema: {type: string}}
        - &clan_spawn {name: clan_spawn, in: query, description: "With `clan`, the `side` that one of its members started on.", schema: {type: string, enum: ["1", "2", "3", "4"]}}
        - &clan_team {name: clan_team, in: query, description: "Battles in which this clan had a team, with more than half of its players and at least four. Unless `player` is given, one of that team becomes the subject: the recorder, or else who dealt most damage.", schema: {type: string}}
        - &vehicle {$ref: "#/components/parameters/vehicle"}
        - &mode {$ref: "#/components/parameters/mode"}
        - &outcome {$ref: "#/components/parameters/outcome"}
        - &date_from {$ref: "#/components/parameters/date_from"}
        - &date_to {$ref: "#/components/parameters/date_to"}
        - &period {name: period, in: query, description: "Battles that began between two times, both included, as in `2024-12-31T18:00:00Z/2025-01-01T02:00:00Z`. An evening's `period` fits.", schema: {type: string}}
        - &version {name: version, in: query, description: "Of the game, or several with commas. `unknown` stands for none.", schema: {type: string}}
        - &tag {$ref: "#/components/parameters/tag"}
        - &q {$ref: "#/components/parameters/q"}
        - {name: sort, in: query, description: A leading minus reverses., schema: {type: string, default: -added, enum: [added, -added, date, -date, damage, -damage, map, -map, vehicle, -vehicle, duration, -duration]}}
        - {name: evenings, in: query, description: Adds the evenings of this page's replays., schema: {type: string, enum: ["true"]}}
        - {name: offset, in: query, description: "How many to skip, after any cursor.", schema: {type: integer, minimum: 0, default: 0}}
        - &limit {$ref: "#/components/parameters/limit"}
        - &cursor {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: One page. Its players come without their results.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items, total], properties: {total: {type: integer}, items: {type: array, items: {$ref: "#/components/schemas/Replay"}}, evenings: {type: array, items: {$ref: "#/components/schemas/Evening"}}}}]}}}
        default: &problem {$ref: "#/components/responses/Problem"}
  /archives:
    post:
      summary: Upload a zip of replays.
      description: >-
        The zip may hold 10,000 files and unpack to `--max-upload`; past that the answer is 413, and nothing is added.
        Once it has arrived it is added whole, even if the client leaves. A body that is itself a replay gives one line.
      parameters: [{name: name, in: query, description: The file's name when the body is the bytes., schema: {type: string}}]
      requestBody:
        required: true
        content:
          multipart/form-data: {schema: {type: object, required: [file], properties: {file: {type: string, format: binary}}}}
          application/octet-stream: {schema: {type: string, format: binary}}
      responses:
        "200": {description: "One line of JSON for each file, an `ArchivedFile`, sent as soon as that is done.", content: {application/jsonl: {}}}
        default: *problem
  /settings:
    get:
      summary: The folders in use, and how each is doing.
      description: 403 unless the session has `can_configure`.
      responses: &settings
        "200": {description: The settings., content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}}
        default: *problem
    patch:
      summary: Choose folders, by their full paths. An empty one is unset, and one that a flag sets is not used while it does.
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, properties: {replay_dirs: {type: array, maxItems: 20, items: {type: string}}, game_dir: {type: string}, map_dir: {type: string}, send_to: {type: object, properties: {link: {type: string, description: "A member's link to a clan's server."}, all: {type: boolean}}}}}}}
      responses: *settings
  /installs:
    get:
      summary: The installs of World of Tanks on the server's computer, the one with most replays first.
      description: 403 unless the session has `can_configure`.
      responses:
        "200":
          description: All that were found.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Install"}}}}]}}}
        default: *problem
  /facets:
    get:
      summary: The values that the library's filters can take, most used first.
      description: Under filters, each count is the `total` that `/replays` gives with that value in place of the filter's own.
      parameters: [{name: only, in: query, description: "The filters to count, joined by commas. The others are left empty.", schema: {type: string}}, *game, {name: map, in: query, schema: {type: string}}, *player, *account, *spawn, *realm, *training, *tz, *simulated, *group, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200":
          description: By the filter's name.
          content:
            application/json:
              schema:
                type: object
                required: [game, realm, map, mode, vehicle, tag]
                additionalProperties: {type: array, items: {$ref: "#/components/schemas/Facet"}}
        default: {$ref: "#/components/responses/Problem"}
  /export/parquet.zip:
    get:
      summary: The replays that match, as Parquet tables in a zip archive.
      description: The tables are in docs/parquet.md. An export that fails half-way breaks the connection. With `group=battle`, `other_replays` is left out.
      parameters: [*game, {name: map, in: query, schema: {type: string}}, *player, *account, *spawn, *realm, *training, *tz, *simulated, *group, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The archive., content: {application/zip: {}}}
        default: {$ref: "#/components/responses/Problem"}
  /replays/{id}:
    parameters: [&id {$ref: "#/components/parameters/id"}]
    get:
      summary: One replay.
      parameters:
        - &merged {name: merged, in: query, description: "Answers from all the replays of the battle together, on this replay's clock, which can then start below 0. docs/rules.md has the rules. 403 for a guest.", schema: {type: string, enum: ["true", "false"]}}
      responses:
        "200": {description: The replay., headers: &etag {ETag: {description: For If-Match., schema: {type: string}}}, content: *replay}
        default: *problem
    patch:
      summary: Set the title, the tags or both.
      parameters: [&if_match {$ref: "#/components/parameters/if_match"}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, properties: {title: {type: string, maxLength: 200}, tags: {type: array, maxItems: 50, items: {type: string, maxLength: 50}}}}}}
      responses:
        "200": {description: The replay., headers: *etag, content: *replay}
        default: *problem
    delete:
      summary: Move the replay to the bin. A member may do so with his own.
      responses:
        "204": {description: In the bin.}
        default: *problem
  /replays/{id}/file:
    get:
      summary: The uploaded bytes.
      parameters: [*id]
      responses:
        "200": {description: The file., content: {application/octet-stream: {}}}
        default: *problem
  /replays/{id}/report:
    get:
      summary: How far the decoding can be trusted. Like every route inside a replay, it answers 409 until there is one.
      parameters: [*id]
      responses:
        "200": {description: The report., content: {application/json: {schema: {$ref: "#/components/schemas/Report"}}}}
        default: *problem
  /replays/{id}/packets:
    get:
      summary: Packets in file order.
      parameters:
        - *id
        - &type
          name: type
          in: query
          description: |
            A name, or `TYPE[/SUBTYPE][:NAME]`, in any case: `position`, `10`, `0x0a`, `0x08/59`, `0x08/59:unknown`. The name
            `unknown` and the subtype `-` stand for none. Of several, with commas, any may match.
          schema: {type: string}
        - &subtype {name: subtype, in: query, description: "A packet's subtype, such as `59` or `0x3b`, or `-` for none. Of several, with commas, any may match.", schema: {type: string}}
        - &entity {name: entity, in: query, description: "An id. For packets, also several with commas. In Age of Empires that finds the frames which touch one of up to 8 entities.", schema: {type: string}}
        - &from {$ref: "#/components/parameters/from"}
        - &to {$ref: "#/components/parameters/to"}
        - {name: offset, in: query, description: How many matches to skip. A cursor takes its place., schema: {type: integer, minimum: 0}}
        - *limit
        - *cursor
      responses:
        "200":
          description: One page.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Packet"}}}}]}}}
        default: *problem
  /replays/{id}/packet-counts:
    get:
      summary: How many packets match, by kind.
      parameters: [*id, *type, *subtype, *entity, *from, *to, {name: before, in: query, description: Count only packets whose `seq` is lower., schema: {type: integer}}]
      responses:
        "200":
          description: The most frequent kind first.
          content:
            application/json:
              schema:
                type: object
                required: [total, kinds]
                properties:
                  total: {type: integer}
                  kinds: {type: array, items: {$ref: "#/components/schemas/PacketCount"}}
        default: *problem
  /replays/{id}/packets/{seq}:
    get:
      summary: One packet with its fields. The payload is whole up to 1 MiB, and left out above.
      parameters: [*id, &seq {name: seq, in: path, required: true, schema: {type: integer}}]
      responses:
        "200": {description: The packet., content: {application/json: {schema: {$ref: "#/components/schemas/Packet"}}}}
        default: *problem
  /replays/{id}/packets/{seq}/payload:
    get:
      summary: One packet's payload as bytes. It honours Range.
      parameters: [*id, *seq]
      responses:
        "200": {description: The bytes., content: {application/octet-stream: {}}}
        "206": {description: Some of them., content: {application/octet-stream: {}}}
        default: *problem
  /replays/{id}/events:
    get:
      summary: Events by time.
      description: |
        Every game has `kill` and `damage`. Tank battles add `shot`, `hit` (no damage), `capture` and `period`.
        World of Tanks adds `chat`, `ping` and `captured`. Blitz adds `points` (a `team`'s score), and for the base of
        Supremacy in `text`, `base_progress` (the `team` that captures, and its percentage) and `base_owner`.
        Age of Empires adds `chat`, `tribute`, `market`, `research`, `age`, `conversion` and `restart`.
      parameters:
        - *id
        - *merged
        - &kind {name: kind, in: query, description: Several with commas., schema: {type: string}}
        - &actor {name: actor, in: query, schema: {type: integer}}
        - &target {name: target, in: query, schema: {type: integer}}
        - {name: player, in: query, description: The same as `actor`., schema: {type: integer}}
        - {name: entity, in: query, description: Either the actor or the target., schema: {type: integer}}
        - *from
        - *to
        - *limit
        - *cursor
      responses: &events
        "200":
          description: One page.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Event"}}}}]}}}
        default: *problem
  /replays/{id}/commands:
    get:
      summary: The orders that players gave, where the recording holds them. `actor` is the player.
      parameters: [*id, *kind, *actor, *target, {name: player, in: query, description: The same as `actor`., schema: {type: integer}}, {name: entity, in: query, description: Either the actor or the target., schema: {type: integer}}, *from, *to, *limit, *cursor]
      responses: *events
  /replays/{id}/shots:
    get:
      summary: Tanks. One item for each shell that was seen to fly or to strike, by time.
      parameters:
        - {$ref: "#/components/parameters/id"}
        - *merged
        - {name: actor, in: query, description: The tank that fired., schema: {type: integer}}
        - {name: target, in: query, description: A tank among the shot's `hits`., schema: {type: integer}}
        - {name: entity, in: query, description: Either of those., schema: {type: integer}}
        - &shot_outcome {name: outcome, in: query, schema: {$ref: "#/components/schemas/Outcome"}}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Shot"}}}}]}}}
        default: {$ref: "#/components/responses/Problem"}
  /replays/{id}/log:
    get:
      summary: Tanks. What the game told the recorder about their own play, by time, up to their death.
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {name: kind, in: query, description: Several with commas., schema: {type: string}}
        - {$ref: "#/components/parameters/from"}
        - {$ref: "#/components/parameters/to"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/cursor"}
      responses:
        "200":
          description: A page. The trust report's roles `log`, `sixth_sense`, `reload`, `ammunition` and `hit_direction` say which kinds the replay can have.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/LogEntry"}}}}]}}}
        default: {$ref: "#/components/responses/Problem"}
  /replays/{id}/analysis:
    get:
      summary: Tanks. The battle's chance of winning and key moments, fights, lead, focus fire and distant tanks, from what the recording saw.
      description: docs/rules.md states each rule.
      parameters: [*id, *merged]
      responses:
        "200": {description: The analysis., content: {application/json: {schema: {$ref: "#/components/schemas/Analysis"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /replays/{id}/chance:
    get:
      summary: Tanks. The chance that the recorder's team wins, from what the recording shows up to each moment.
      description: An estimate by the model in docs/rules.md. There are no points where that does not apply.
      parameters: [*id, *merged]
      responses:
        "200": {description: The curve., content: {application/json: {schema: {type: object, required: [points], properties: {points: {$ref: "#/components/schemas/Curve"}}}}}}
        default: *problem
  /replays/{id}/yardstick:
    get:
      summary: Tanks. The recorder's official damage beside that of his tank in the library's other battles, whoever drove it.
      parameters: [*id, *merged]
      responses:
        "200": {description: The comparison., content: {application/json: {schema: {$ref: "#/components/schemas/Yardstick"}}}}
        default: *problem
  /replays/{id}/recaps/{entity}:
    get:
      summary: Tanks. The last 20 seconds of a tank that was destroyed.
      description: docs/rules.md states each rule.
      parameters:
        - {$ref: "#/components/parameters/id"}
        - {name: entity, in: path, required: true, schema: {type: integer}}
        - *merged
        - {name: t, in: query, description: "Where tanks respawn, picks the last death at or before this time.", schema: {type: number}}
      responses:
        "200": {description: The recap., content: {application/json: {schema: {$ref: "#/components/schemas/Recap"}}}}
        default: {$ref: "#/components/responses/Problem"}
  /replays/{id}/state:
    get:
      summary: The entities at one time. Scenery is not among them.
      parameters: [*id, *merged, &t {$ref: "#/components/parameters/t"}]
      responses:
        "200":
          description: The state.
          content: {application/json: {schema: {type: object, required: [t, entities], properties: {t: {type: number}, entities: {type: array, items: {$ref: "#/components/schemas/Entity"}}}}}}
        default: *problem
  /replays/{id}/tracks/{entity}:
    get:
      summary: Every position that the file holds for one entity, also those that it repeats.
      parameters: [*id, {name: entity, in: path, required: true, schema: {type: integer}}, *merged, *from, *to]
      responses:
        "200":
          description: By time.
          content:
            application/json:
              schema:
                type: object
                required: [points]
                properties:
                  points: {type: array, items: {$ref: "#/components/schemas/TrackPoint"}}
        default: *problem
  /replays/{id}/trails:
    get:
      summary: Where the living entities in sight moved before `t`, twice a second.
      parameters: [*id, *merged, *t, {name: seconds, in: query, schema: {type: number, default: 20, minimum: 0, maximum: 120}}]
      responses:
        "200":
          description: By entity id, points of `[t, x, y]`. A time out of sight or standing still has no points.
          content: {application/json: {schema: {type: object, required: [trails], properties: {trails: {type: object, additionalProperties: {type: array, items: {type: array, minItems: 3, maxItems: 3, items: {type: number}}}}}}}}
        default: *problem
  /replays/{id}/stream:
    get:
      summary: The WebSocket, in JSON text messages.
      description: |
        - `{"op": "seek", "t", "epoch"}` is answered by `{"op": "key", "epoch", "t", "entities"}`. The newest seek wins.
          A playing stream plays on from there.
        - `{"op": "play", "speed", "lead"}` starts `{"op": "delta", "epoch", "t", "set", "gone"}` 20 times a second, then
          `{"op": "end", "epoch", "t"}`, which pauses. An item of `set` has `id` and the fields that changed, with `null`
          for one that became unknown. `speed` is above 0 and up to 1000, and is kept when left out. `lead` (0 to 60, at
          first 0) keeps the deltas that many recording seconds ahead of the pace, for a client that interpolates.
        - `{"op": "speed", "speed"}` changes the speed alone, and `{"op": "pause"}` stops the deltas.
        - `{"op": "advance", "t"}` sends the deltas up to `t` at once, ten for each second. The stream must be paused, and `t` at most 60 s on.
        - A bad message gets `{"op": "error", "detail"}`, and the socket stays open.

        A key is the same as `state?t=`, and so is a key with all the deltas up to `t` applied. A slow reader gets fewer,
        merged deltas and misses no change. Ignore an `op` that you do not know. The server pings, and drops a socket that
        neither answers nor reads for `--timeout`.

        | Close code | Cause |
        |---|---|
        | 1001 | The server is stopping. |
        | 1008 | The sign-in or share link that opened the socket has ended. |
        | 1012 | The replay, or one that is merged with it, was deleted or decoded again; or a newer merge of the battle was made. |
        | 1013 | Streams are using all their memory. Connect again later. |
      parameters: [*id, *merged]
      responses:
        "101": {description: Switching to the WebSocket protocol.}
        default: *problem
  /replays/{id}/room: &room
    get:
      summary: The WebSocket of the battle's room, in JSON text messages. Times are on this replay's clock.
      description: |
        - `{"op": "view", "view": {t, playing, speed, loop, selected, following, centre, zoom, fog, merged, replay}}` needs leave to
          steer. The others get it with `from`, and with `age`, the seconds since it was sent. Whoever joins gets the latest.
        - `{"op": "pointer", "at": {x, y}, "drawing": {tool, colour, points}}` goes to the others with `from`.
        - `{"op": "saved"}` tells the others to read the bookmarks again.
        - `{"op": "status", "name", "alone"}` describes the sender. The leader sends `{"op": "lead", "member"}` and
          `{"op": "allow", "member", "steers"}`. After these, and when someone comes or goes, everyone gets
          `{"op": "members", "you", "members": [{id, name, leads, steers, alone, can_write}], "has_view"}`.
        - A refused message gets `{"op": "error", "detail"}`. A socket whose key connects again gets `{"op": "replaced"}` and closes.

        A message has at most 4 KiB. A member may send 40 a second, in bursts of 80, and further ones wait. A slow reader
        gets only the newest of each kind. Past 50 members or 100 rooms, the socket closes with 1013 and the reason.
      parameters:
        - *id
        - {name: key, in: query, required: true, description: A secret of the client's own choosing. The same key is the same member., schema: {type: string, minLength: 16}}
        - {name: name, in: query, schema: {type: string}}
      responses:
        "101": {description: Switching to the WebSocket protocol.}
        default: *problem
  /replays/{id}/shares: &shares
    parameters: [*id]
    get:
      summary: The battle's share links, the oldest first. It needs the right to write.
      responses:
        "200":
          description: One page holds them all.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Share"}}}}]}}}
        default: *problem
    post:
      summary: Make a link that opens this replay alone, or its whole battle, to read.
      requestBody:
        content: {application/json: {schema: {type: object, properties: {battle: {type: boolean, default: false, description: "Open all the battle's replays, those added later too, and all its notes."}}}}}
      responses:
        "201": {description: The link., content: {application/json: {schema: {$ref: "#/components/schemas/Share"}}}}
        default: *problem
  /replays/{id}/shares/{share}: &share
    delete:
      summary: End a share link, and the sockets that it opened.
      parameters: [*id, {name: share, in: path, required: true, schema: {type: string}}]
      responses:
        "204": {description: Ended.}
        default: *problem
  /replays/{id}/ground: &own_ground
    get:
      summary: Tanks. Like `/maps/{map}/ground`, but a relief is drawn from this replay alone.
      parameters:
        - *id
        - &zoom {name: zoom, in: query, description: "Above 0, asks for one tile of the relief, which is cut into 2^zoom by 2^zoom.", schema: {type: integer, minimum: 0, maximum: 5, default: 0}}
        - &column {name: column, in: query, description: "The tile's, from the west.", schema: {type: integer, minimum: 0, default: 0}}
        - &row {name: row, in: query, description: "The tile's, from the north.", schema: {type: integer, minimum: 0, default: 0}}
      responses:
        "200": {description: The picture., content: {image/*: {}}}
        default: *problem
  /replays/{id}/series:
    get:
      summary: Lines for charts. World of Tanks has `health` by team; Age of Empires has resources, `population` and `age` by player.
      parameters: [*id, *merged]
      responses:
        "200":
          description: A value holds until the next point.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Series"}}
        default: *problem
  /replays/{id}/results:
    get:
      summary: "World of Tanks: the game server's results, as the file holds them."
      parameters: [*id]
      responses:
        "200": {description: Its form depends on the recording., content: {application/json: {schema: {nullable: true}}}}
        default: *problem
  /replays/{id}/tree:
    get:
      summary: "Age of Empires: the exact object at `path` after the last frame at or before `t`."
      parameters:
        - *id
        - *t
        - &path {name: path, in: query, example: world.entities.7, schema: {type: string}}
        - {name: depth, in: query, description: "Below this many levels, an object or container is `{\"$more\": number of children}`.", schema: {type: integer, minimum: 0}}
      responses:
        "200": {description: The value at that path., content: {application/json: {schema: {$ref: "#/components/schemas/TreeValue"}}}}
        default: *problem
  /replays/{id}/history:
    get:
      summary: "Age of Empires: each change of one field."
      parameters: [*id, *path, *from, *to]
      responses:
        "200":
          description: "`value` is null while the field is absent."
          content:
            application/json:
              schema:
                type: object
                required: [path, points, truncated]
                properties:
                  path: {type: string}
                  truncated: {type: boolean, description: There are more; ask again from the last `t`.}
                  points: {type: array, items: {$ref: "#/components/schemas/FieldChange"}}
        default: *problem
  /replays/{id}/terrain:
    get:
      summary: "Age of Empires: the tiles, at index `y * width + x`."
      parameters: [*id, *t]
      responses:
        "200":
          description: The map.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Terrain"}
        default: *problem
  /replays/{id}/scenery:
    get:
      summary: "Age of Empires: trees, mines and other still things, with when each stood."
      parameters: [*id]
      responses:
        "200":
          description: All of them. `until` is null for one that stays.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/SceneryItem"}}
        default: *problem
  /replays/{id}/types:
    get:
      summary: "Age of Empires: what each `type` of entity and scenery is."
      parameters: [*id]
      responses:
        "200":
          description: By type. `size` is the footprint in tiles.
          content:
            application/json:
              schema:
                type: object
                required: [types]
                properties:
                  types: {type: object, additionalProperties: {$ref: "#/components/schemas/EntityType"}}
        default: *problem
  /replays/{id}/fog:
    get:
      summary: "Age of Empires: one player's fog of war."
      parameters: [*id, *t, {name: player, in: query, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: "One character a tile: 0 unexplored, 1 explored, 2 visible."
          content: {application/json: {schema: {$ref: "#/components/schemas/Fog"}}}
        default: *problem
  /replays/{id}/last-seen:
    get:
      summary: "Age of Empires: the times in which a building differed from what one player had last seen of it."
      parameters: [*id, {name: player, in: query, required: true, schema: {type: integer}}]
      responses:
        "200":
          description: By `from`.
          content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Unseen"}}}}}}
        default: *problem
  /replays/{id}/gaps:
    get:
      summary: "Age of Empires: the times in which patches could not be read. All other routes then give the last state known."
      parameters: [*id]
      responses:
        "200":
          description: At most 1,000. The last of so many takes in all that follow.
          content: {application/json: {schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Gap"}}}}}}
        default: *problem
  /replays/{id}/bookmarks: &bookmarks
    parameters: [*id]
    get:
      summary: All bookmarks, by time.
      responses:
        "200":
          description: One page holds them all.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Bookmark"}}}}]}}}
        "304": {description: The list still has the ETag that If-None-Match gave.}
        default: *problem
    post:
      summary: Add a bookmark. `t` is required. If one has this `key` already, it is returned unchanged.
      requestBody: &bookmark_change {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/BookmarkChange"}}}}
      responses:
        "201": {description: The bookmark., headers: *etag, content: &bookmark {application/json: {schema: {$ref: "#/components/schemas/Bookmark"}}}}
        default: *problem
  /replays/{id}/bookmarks/{bookmark}: &one_bookmark
    parameters: [*id, &bookmark_id {name: bookmark, in: path, required: true, schema: {type: integer}}]
    patch:
      summary: Change the fields given. `drawings` replaces them all.
      parameters: [*if_match]
      requestBody: *bookmark_change
      responses:
        "200": {description: The bookmark., headers: *etag, content: *bookmark}
        default: *problem
    delete:
      summary: Move it to the bin, with its drawings.
      parameters: [*if_match]
      responses:
        "204": {description: In the bin.}
        default: *problem
  /replays/{id}/bookmarks/{bookmark}/drawings: &drawings
    parameters: [*id, *bookmark_id]
    post:
      summary: Add one drawing to those there. If one has this `key` already, nothing is added.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Drawing"}}}}
      responses:
        "201": {description: The bookmark., headers: *etag, content: *bookmark}
        default: *problem
  /replays/{id}/bookmarks/{bookmark}/drawings/{key}: &drawing
    parameters: [*id, *bookmark_id, {name: key, in: path, required: true, schema: {type: string}}]
    delete:
      summary: Remove the drawing with this key, if it is there, and keep the others.
      responses:
        "200": {description: The bookmark., headers: *etag, content: *bookmark}
        default: *problem
  /replays/{id}/export/{file}:
    get:
      summary: A whole table as a download, under the filters of its own route.
      description: |
        `replay.sqlite` takes no filters. It gets 503 while other exports fill --max-spool, and 413 if it alone would.

        In CSV, all tables but `results` have `player`, `tank` and `battle_clock`, the seconds since the countdown ended.
        Events, shots and commands name their actor there, and have `target_player` and `target_tank` before the clock.
        A row of `shots` describes the shell's main hit, and has the damage of all its hits.
        `results` has `seen_*` columns for a player with no official figures. Text that starts with `=`, `+`, `-` or `@` gets
        a leading apostrophe, and a payload a leading `0x`. JSON Lines are unchanged.

        An export that fails half-way breaks the connection, as do `tree`, `history` and `tracks`, which are streamed too.
      parameters:
        - *id
        - {name: file, in: path, required: true, schema: {type: string, enum: [packets.jsonl, packets.csv, events.jsonl, events.csv, shots.jsonl, shots.csv, commands.jsonl, commands.csv, tracks.jsonl, tracks.csv, results.jsonl, results.csv, replay.sqlite]}}
        - *type
        - *subtype
        - *entity
        - *kind
        - *actor
        - *target
        - *shot_outcome
        - *from
        - *to
      responses:
        "200": {description: The file., content: {application/jsonl: {}, text/csv: {}, application/vnd.sqlite3: {}}}
        default: *problem
  /maps/{map}/ground:
    get:
      summary: A picture that covers the map's bounds, north up.
      parameters:
        - &map {name: map, in: path, required: true, schema: {type: string}}
        - {name: replay, in: query, description: The replay whose bounds and mode the picture is for; by default the newest on the map., schema: {type: string}}
        - *zoom
        - *column
        - *row
      responses:
        "200":
          description: The user's picture, or else the install's minimap, or else relief drawn from the library's tracks.
          headers:
            Hindsight-Ground: {schema: {type: string, enum: [picture, folder, install, relief]}, description: "`picture` was put through this API; `folder` is from --map-dir."}
            Hindsight-Battles: {schema: {type: integer}, description: How many battles the relief is drawn from.}
          content: {image/*: {}}
        default: *problem
  /maps/{map}/picture:
    parameters: [*map]
    put:
      summary: Give the map a picture (PNG, JPEG or WebP, up to 16 MiB).
      description: 413 is too large, 415 not one of these formats, 422 cut short or damaged. The map then keeps the picture that it had.
      parameters: [&bounds {name: bounds, in: query, description: "What the picture covers, as min x,min y,max x,max y. Without them a picture is stretched over each replay's bounds, and a minimap shows the map as it is today.", schema: {type: string}}]
      requestBody: {required: true, content: {image/*: {}}}
      responses:
        "204": {description: Stored.}
        default: *problem
    delete:
      summary: Take the picture away.
      responses:
        "204": {description: Gone.}
        default: *problem
  /maps/{map}/minimap:
    parameters: [*map]
    put:
      summary: Like `picture`, for a minimap from an install. A user's picture comes before it.
      description: "`hindsight send-minimaps` calls this. For Onslaught's own picture, `map` is the key and `_comp7`."
      parameters: [*bounds]
      requestBody: {required: true, content: {image/*: {}}}
      responses:
        "204": {description: Stored.}
        default: *problem
    delete:
      summary: Take the minimap away.
      responses:
        "204": {description: Gone.}
        default: *problem
  /maps/{map}/heatmap:
    get:
      summary: Many battles laid over one another. Simulated ones count only when no real one matches, and only those on the latest version of the map that matches.
      parameters:
        - *map
        - {name: layer, in: query, description: "`damage` is where it was dealt from.", schema: {type: string, default: presence, enum: [presence, deaths, damage]}}
        - &whom {name: who, in: query, description: "Whom to count: by default `all`, but with `vehicle` the subject, who is `player` or else the recorder. `clan` is the team of `clan_team`, or else the members of `clan`.", schema: {type: string, enum: [all, subject, allies, enemies, clan]}}
        - &only_class {name: class, in: query, description: Only tanks of this class. It does not change `battles`., schema: {type: string, enum: [heavyTank, mediumTank, lightTank, AT-SPG, SPG]}}
        - &only_side {name: side, in: query, description: Only players with this `side`., schema: {type: integer}}
        - &phase {name: phase, in: query, description: The first 2 minutes; from 2 to 6; after 6., schema: {type: string, enum: [opening, middle, late]}}
        - *game
        - *player
        - *account
        - *spawn
        - *realm
        - *training
        - *tz
        - *simulated
        - *clan
        - *arena
        - *clan_spawn
        - *clan_team
        - *vehicle
        - *mode
        - *outcome
        - *date_from
        - *date_to
        - *period
        - *version
        - *tag
        - *q
      responses:
        "200": {description: The heatmap., content: {application/json: {schema: {$ref: "#/components/schemas/Heatmap"}}}}
        default: *problem
  /maps/{map}/place:
    get:
      summary: Who has stood within 25 m of a point for 15 s or more.
      parameters: [*map, &x {name: x, in: query, required: true, schema: {type: number}}, &y {name: y, in: query, required: true, schema: {type: number}}, *whom, *only_class, *only_side, *phase, *game, *player, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The answer., content: {application/json: {schema: {$ref: "#/components/schemas/Stays"}}}}
        default: *problem
  /maps/{map}/routes:
    get:
      summary: The usual routes of the recorders' own teams in the first two minutes.
      parameters: [*map, *whom, *only_class, *only_side, *game, *player, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The answer., content: {application/json: {schema: {$ref: "#/components/schemas/UsualRoutes"}}}}
        default: *problem
  /maps/{map}/line:
    get:
      summary: Whether a tank at one place can hit a tank at another, as learned from the library.
      description: docs/rules.md has the method and its record. It says nothing of bushes or spotting.
      parameters: [*map, *x, *y, {name: to_x, in: query, required: true, schema: {type: number}}, {name: to_y, in: query, required: true, schema: {type: number}}, &under {name: replay, in: query, description: Picks the version of the map that it was played on. By default it is the newest real one., schema: {type: string}}]
      responses:
        "200": {description: The answer., content: {application/json: {schema: {$ref: "#/components/schemas/LineAnswer"}}}}
        default: *problem
  /maps/{map}/shading:
    get:
      summary: The lines from all over the map to one place.
      parameters: [*map, *x, *y, *under]
      responses:
        "200": {description: The answer., content: {application/json: {schema: {$ref: "#/components/schemas/Shading"}}}}
        default: *problem
  /replays/{id}/recaps/{entity}/lines:
    get:
      summary: Tanks. Who had a line on a tank at its end, and the nearest cover from those who damaged it.
      parameters: [*id, {name: entity, in: path, required: true, schema: {type: integer}}, *merged, {name: t, in: query, description: As for the recap., schema: {type: number}}]
      responses:
        "200": {description: The answer., content: {application/json: {schema: {$ref: "#/components/schemas/Exposure"}}}}
        default: *problem
  /vehicles/{key}/armour:
    get:
      summary: How often each area of a model was pierced, in the latest 1,000 battles that have it.
      parameters: [{name: key, in: path, required: true, schema: {type: string}}, {name: tier, in: query, description: Only attackers of this tier., schema: {type: integer}}, {name: map, in: query, schema: {type: string}}, *game, *player, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The answer., content: {application/json: {schema: {$ref: "#/components/schemas/Armour"}}}}
        default: *problem
  /players/{name}:
    get:
      summary: A person's results across the library.
      description: The name may be a former one or an alias. Where several people have had it, the one with most battles is meant, unless `account` says otherwise. Only one game and realm is summed, which the answer names; unless filters choose, that is World of Tanks before Blitz, and the realm with most battles. The same holds for clans. Training counts only where nothing else matches.
      parameters: &player_filters [&name {name: name, in: path, required: true, schema: {type: string}}, *game, {name: map, in: query, schema: {type: string}}, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200":
          description: The most played first. A battle that several people recorded counts once.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Career"}
        default: *problem
  /players/{name}/progress:
    get:
      summary: The same, with how it went over time and how the player's tank was destroyed.
      parameters: *player_filters
      responses:
        "200": {description: docs/player.md has the rules., content: {application/json: {schema: {$ref: "#/components/schemas/Progress"}}}}
        default: *problem
  /players/{name}/deaths:
    get:
      summary: A person's deaths as the recordings show them, the latest first.
      description: "`minute`, `range`, `killer` and `sight` each pick one of the groups that `progress` counts."
      parameters:
        - *name
        - &minute {name: minute, in: query, description: Of the battle., schema: {type: string, enum: [0-2, 2-4, 4-6, 6-10, 10-, unknown]}}
        - &range {name: range, in: query, description: Metres., schema: {type: string, enum: [0-50, 50-150, 150-300, 300-, not_shot, unknown]}}
        - &killer {name: killer, in: query, description: "An enemy's class, or else whose doing it was.", schema: {type: string, enum: [heavyTank, mediumTank, AT-SPG, lightTank, SPG, ally, self, unknown]}}
        - &sight {name: sight, in: query, description: Whether the victim's team had the killer in sight., schema: {type: string, enum: [seen, unseen, not_shot, unknown]}}
        - {name: map, in: query, schema: {type: string}}
        - *game
        - *account
        - *spawn
        - *realm
        - *training
        - *tz
        - *simulated
        - *clan
        - *arena
        - *clan_spawn
        - *clan_team
        - *vehicle
        - *mode
        - *outcome
        - *date_from
        - *date_to
        - *period
        - *version
        - *tag
        - *q
        - *limit
        - *cursor
      responses:
        "200":
          description: One page.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items, total], properties: {total: {type: integer}, items: {type: array, items: {$ref: "#/components/schemas/PlayerDeath"}}}}]}}}
        default: *problem
  /players/{name}/bounces:
    get:
      summary: Where a person's shells struck any tank, in their latest 1,000 battles, and how many pierced.
      parameters: [*name, {name: map, in: query, schema: {type: string}}, *game, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The answer., content: {application/json: {schema: {$ref: "#/components/schemas/Armour"}}}}
        default: *problem
  /moments:
    get:
      summary: Tanks. Deaths, hits or fights across the library, from the latest battle to the earliest and within each by time.
      description: >-
        A battle counts once, and demos count only where no real battle matches. The actor fired, and the target was hit or destroyed.
        `minute`, `range`, `killer` and `sight` pick the battles in which the subject's death is in that group of `progress`.
      parameters:
        - {name: kind, in: query, schema: {type: string, default: death, enum: [death, hit, fight]}}
        - {name: actor, in: query, description: "The subject is `player`, or else the recorder; for a fight he only took part. `clan` is the members of `clan_team` or `clan`.", schema: &who {type: string, enum: [subject, allies, enemies, clan]}}
        - {name: target, in: query, schema: *who}
        - {name: actor_class, in: query, schema: &class {type: string, enum: [heavyTank, mediumTank, lightTank, AT-SPG, SPG]}}
        - {name: target_class, in: query, schema: *class}
        - {name: actor_vehicle, in: query, description: A vehicle's key., schema: {type: string}}
        - {name: target_vehicle, in: query, schema: {type: string}}
        - {name: actor_side, in: query, description: The side of the map that it started on., schema: {type: integer}}
        - {name: target_side, in: query, schema: {type: integer}}
        - {name: square, in: query, description: "Of the grid, such as `E5`.", schema: {type: string}}
        - {name: at, in: query, description: "Where the target stood: min x, min y, max x, max y.", schema: {type: string}}
        - {name: from, in: query, description: The same for the actor., schema: {type: string}}
        - {name: clock_from, in: query, description: Seconds since the battle began., schema: {type: number}}
        - {name: clock_to, in: query, schema: {type: number}}
        - {name: range_from, in: query, description: Metres., schema: {type: integer}}
        - {name: range_to, in: query, schema: {type: integer}}
        - {name: effect, in: query, description: "A hit's `outcome`, or a death's `reason`.", schema: {type: string}}
        - {name: area, in: query, description: "Of the armour, such as `front_lower_hull`.", schema: {type: string}}
        - {name: label, in: query, description: "A death's label. Of several, with commas, it must have all.", schema: {type: string}}
        - *minute
        - *range
        - *killer
        - *sight
        - *game
        - {name: map, in: query, schema: {type: string}}
        - *player
        - *account
        - *spawn
        - *realm
        - *training
        - *tz
        - *simulated
        - *group
        - *clan
        - *arena
        - *clan_spawn
        - *clan_team
        - *vehicle
        - *mode
        - *outcome
        - *date_from
        - *date_to
        - *period
        - *version
        - *tag
        - *q
        - *limit
        - *cursor
      responses:
        "200":
          description: One page. `total` is left out above 10,000. `awaiting` counts the battles that are yet to be reviewed. Demos are listed only if no real battle matches; then `simulated` is true.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items, simulated], properties: {total: {type: integer}, awaiting: {type: integer}, simulated: {type: boolean}, simulated_left_out: {type: integer}, items: {type: array, items: {$ref: "#/components/schemas/Moment"}}}}]}}}
        default: *problem
  /tonight:
    get:
      summary: Tanks. The review of a player's latest evening, or with `period` of the latest that has a battle in that time.
      description: With no `player` or `account` it is about whoever recorded most battles. docs/rules.md states each rule.
      parameters: [*game, {name: map, in: query, schema: {type: string}}, *player, *account, *spawn, *realm, *training, *tz, *simulated, *group, *clan, *arena, *clan_spawn, *clan_team, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The review., content: {application/json: {schema: {$ref: "#/components/schemas/Tonight"}}}}
        default: *problem
  /rereading:
    get:
      summary: How far the stored replays are read again after an upgrade. Until `left` is 0, sums cover a part of the library.
      responses:
        "200": {description: Counts of replays., content: {application/json: {schema: {type: object, required: [left, total, unreviewed], properties: {left: {type: integer}, total: {type: integer}, unreviewed: {type: integer, description: The battles whose moments are yet to be found.}}}}}}
        default: *problem
  /recorders:
    get:
      summary: The people who recorded most battles, the most first.
      parameters: [*limit]
      responses:
        "200":
          description: No more than `limit`, with no further page. Simulated battles count only if there is no real one.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Recorder"}}}}]}}}
        default: *problem
  /suggestions:
    get:
      summary: The players' names or clans' tags that start with some letters, the most played first.
      parameters: [{name: for, in: query, schema: {type: string, enum: [player, clan], default: player}}, {name: prefix, in: query, description: In any case., schema: {type: string}}, *limit]
      responses:
        "200":
          description: No more than `limit`, with no further page. `battles` counts all that have the name, in any game.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {type: object, required: [name, battles], properties: {name: {type: string}, battles: {type: integer}}}}}}]}}}
        default: *problem
  /clans:
    get:
      summary: The clans that have had a team, with most such battles first.
      parameters: [*limit, *cursor]
      responses:
        "200":
          description: Simulated battles count only if no clan has a real one.
          content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/ClanCount"}}}}]}}}
        default: *problem
  /clans/{name}:
    get:
      summary: A clan's record in its clan battles, which are those that `clan_team` picks.
      description: A battle counts once. Simulated ones count only when no real one matches. The answer is 404 if no battle has a member.
      parameters: [&clan_name {name: name, in: path, required: true, description: "TAG or [TAG], in any case.", schema: {type: string}}, {name: map, in: query, schema: {type: string}}, *game, *player, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The record., content: {application/json: {schema: {$ref: "#/components/schemas/Clan"}}}}
        default: *problem
  /clans/{name}/lineups:
    get:
      summary: The tanks and players of a clan's latest 100 clan battles that match.
      parameters: [*clan_name, {name: map, in: query, schema: {type: string}}, *game, *player, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The most used first., content: {application/json: {schema: {$ref: "#/components/schemas/Lineups"}}}}
        default: *problem
  /clans/{name}/openings/{map}:
    get:
      summary: The routes of a clan's team in the first five minutes of its latest 30 clan battles on a map.
      description: All of it is seen in the recordings, which know an enemy only while it is spotted.
      parameters: [*clan_name, *map, *game, *player, *account, *spawn, *realm, *training, *tz, *simulated, *clan, *arena, *clan_spawn, *vehicle, *mode, *outcome, *date_from, *date_to, *period, *version, *tag, *q]
      responses:
        "200": {description: The latest first., content: {application/json: {schema: {$ref: "#/components/schemas/Openings"}}}}
        default: *problem
  /members:
    get:
      summary: All members, by name. This and the routes below it are for officers.
      responses:
        "200": {description: One page holds them all., content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Member"}}}}]}}}}
        default: *problem
    post:
      summary: Invite someone. It needs a server with a token, and there are at most 500 members.
      requestBody: {required: true, content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}}
      responses: &invited
        "201": {description: "The member, with a key that is shown only now.", content: {application/json: {schema: {$ref: "#/components/schemas/Invitation"}}}}
        default: *problem
  /members/{member}:
    parameters: [&member {name: member, in: path, required: true, schema: {type: string}}]
    patch:
      summary: Set the role, the account or both.
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {role: {$ref: "#/components/schemas/MemberRole"}, account: {type: string}}}}}}
      responses:
        "200": {description: The member., content: {application/json: {schema: {$ref: "#/components/schemas/Member"}}}}
        default: *problem
    delete:
      summary: End the member's key, sign-ins, sockets and share links. What he wrote stays.
      responses:
        "204": {description: Removed.}
        default: *problem
  /members/{member}/key:
    post:
      summary: End the member's key, with its sign-ins and sockets, and make another.
      parameters: [*member]
      responses: *invited
  /replays/{id}/missing:
    get:
      summary: The names of the members who played in this battle, and whose own replays of it the library lacks.
      parameters: [*id]
      responses:
        "200": {description: One page holds them all., content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {type: string}}}}]}}}}
        default: *problem
  /bin:
    get:
      summary: What was deleted in the last 30 days, the latest first. It needs the right to write.
      responses:
        "200": {description: One page holds them all., content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Binned"}}}}]}}}}
        default: *problem
    delete:
      summary: Remove all that is in the bin for good, with its files. For officers.
      responses:
        "204": {description: Emptied.}
        default: *problem
  /replays/{id}/restore:
    post:
      summary: Take a replay out of the bin, with its battle's title, tags and notes, and decode it again.
      parameters: [*id]
      responses:
        "200": {description: The replay., content: *replay}
        default: *problem
  /bookmarks/{bookmark}/restore:
    post:
      summary: Take a bookmark out of the bin.
      parameters: [*bookmark_id]
      responses: &restored
        "204": {description: Restored.}
        default: *problem
  /plans:
    get:
      summary: Plans, the newest first.
      parameters: [{name: map, in: query, schema: {type: string}}, *limit, *cursor]
      responses:
        "200": {description: A page., content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Plan"}}}}]}}}}
        default: *problem
    post:
      summary: Start an empty plan on a map that the library has. There are at most 1,000.
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [map, side], properties: {title: {type: string, maxLength: 200}, map: {type: string}, side: {type: integer, minimum: 1, maximum: 4}, replay: {type: string, description: Take the map's version and bases from this one.}}}}}
      responses:
        "201": &plan {description: The plan., content: {application/json: {schema: {$ref: "#/components/schemas/Plan"}}}}
        default: *problem
  /plans/{id}:
    parameters: [*id]
    get:
      summary: One plan. Its phases are its bookmarks, and the routes below it are those of a replay.
      responses:
        "200": *plan
        default: *problem
    patch:
      summary: Set the title.
      requestBody: {required: true, content: {application/json: {schema: {type: object, properties: {title: {type: string, maxLength: 200}}}}}}
      responses:
        "200": *plan
        default: *problem
    delete:
      summary: Move the plan to the bin.
      responses:
        "204": {description: In the bin.}
        default: *problem
  /plans/{id}/restore:
    post:
      summary: Take a plan out of the bin.
      parameters: [*id]
      responses: *restored
  /plans/{id}/ground: *own_ground
  /plans/{id}/room: *room
  /plans/{id}/shares: *shares
  /plans/{id}/shares/{share}: *share
  /plans/{id}/bookmarks: *bookmarks
  /plans/{id}/bookmarks/{bookmark}: *one_bookmark
  /plans/{id}/bookmarks/{bookmark}/drawings: *drawings
  /plans/{id}/bookmarks/{bookmark}/drawings/{key}: *drawing
  /replays/{id}/plans/{plan}:
    get:
      summary: Tanks. Where the team on the plan's side was at each of its phases, of which there may be 50.
      parameters: [*id, {name: plan, in: path, required: true, schema: {type: string}}, *merged]
      responses:
        "200": {description: One page holds them all., content: {application/json: {schema: {allOf: [{$ref: "#/components/schemas/List"}, {required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/Phase"}}}}]}}}}
        default: *problem
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    cookie: {type: apiKey, in: cookie, name: hindsight_session}
  parameters:
    id: {name: id, in: path, required: true, schema: {type: string}}
    if_match: {name: If-Match, in: header, description: "The ETag that was read. The answer is 412 if a field that this request overwrites has changed since; other fields may have. Without it, the last write wins.", schema: {type: string}}
    t: {name: t, in: query, description: One outside the recording means its start or end; none means its end., schema: {type: number}}
    from: {name: from, in: query, schema: {type: number}}
    to: {name: to, in: query, schema: {type: number}}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
    cursor: {name: cursor, in: query, description: The `next_cursor` of the page before., schema: {type: string}}
    game: {name: game, in: query, schema: {type: string}}
    player: {name: player, in: query, description: "A name or an alias, in any case. That person, under every name that they have had, becomes the subject in place of the recorder.", schema: {type: string}}
    clan: {name: clan, in: query, description: "The clan of anyone in the battle, as TAG or [TAG].", schema: {type: string}}
    vehicle: {name: vehicle, in: query, description: "The key, former key or name of the subject's vehicle.", schema: {type: string}}
    mode: {name: mode, in: query, description: "A `mode` or a `battle_type`, in any letter case.", schema: {type: string}}
    outcome: {name: outcome, in: query, description: The subject's., schema: {type: string, enum: [win, loss, draw, unknown]}}
    date_from: {name: date_from, in: query, description: The first day played., schema: {type: string, format: date}}
    date_to: {name: date_to, in: query, description: The last day played., schema: {type: string, format: date}}
    tag: {name: tag, in: query, schema: {type: string}}
    q: {name: q, in: query, description: "Words that must all occur in names, chat or notes, in any script and case.", schema: {type: string}}
  responses:
    Problem:
      description: |
        An error, as in RFC 9457. Any read may get 503, when a queue or the budget of memory or disk is full, and 500,
        when stored data is damaged: `detail` then says how to mend it. An answer that has begun is broken off instead.
      headers:
        Retry-After: {schema: {type: integer}, description: "With 503, the seconds to wait before asking again."}
      content:
        application/problem+json:
          schema: {type: object, required: [title, status, detail, code, arguments], properties: {title: {type: string}, status: {type: integer}, detail: {type: string}, code: {type: string}, arguments: {type: array, items: {}}}}
    Session:
      description: The caller's rights.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Rights"}
  schemas:
    List:
      type: object
      required: [items, next_cursor]
      properties: {next_cursor: {type: string, nullable: true}}
    Notice:
      type: object
      description: An error or a warning. A problem, an `error` on a socket and a failed file have these fields too.
      required: [detail]
      properties:
        detail: {type: string, description: In English.}
        code: {type: string, description: "Names the sentence, and stays when its words change."}
        arguments: {type: array, description: "The values in it, in order. Each is text, a number or another `Notice`.", items: {}}
    Game:
      type: object
      required: [id, name, revision, extensions, shared_maps]
      properties:
        id: {type: string}
        name: {type: string}
        revision: {type: integer}
        extensions: {type: array, items: {type: string}}
        unfinished: {type: string, description: The name of the file that the game is still writing.}
        unfinished_pattern: {type: string, description: "A regular expression for the paths of all such files, in lower case and with slashes."}
        shared_maps: {type: boolean, description: Its maps have heatmaps and a ground picture.}
    Point: {type: object, required: [x, y], properties: {x: {type: number}, y: {type: number}}}
    Place: {type: object, required: [team, x, y], properties: {team: {type: integer, description: 0 is neutral.}, x: {type: number}, y: {type: number}}}
    Map:
      type: object
      nullable: true
      required: [key, name, bounds]
      additionalProperties: false
      properties:
        key: {type: string}
        name: {type: string}
        bounds: {type: array, minItems: 4, maxItems: 4, items: {type: number}, description: "min x, min y, max x, max y"}
        bounds_estimated: {type: boolean}
        bases: {type: array, items: {$ref: "#/components/schemas/Place"}}
        spawns: {type: array, items: {$ref: "#/components/schemas/Place"}}
        sides: {type: array, description: "Sides 1 and 2: where those teams start in the standard mode. Without them, side 1 is the south or west.", items: {$ref: "#/components/schemas/Point"}}
        side_names: {type: array, description: "Of sides 1 to 4, such as `north-east`.", items: {type: string}}
    Player:
      type: object
      required: [id, name, team]
      additionalProperties: false
      properties:
        id: {type: integer}
        name: {type: string}
        team: {type: integer}
        clan: {type: string}
        colour: {type: string}
        faction: {type: string}
        vehicle: {$ref: "#/components/schemas/Vehicle"}
        result: {type: object, description: "Official figures, such as `damage`, `kills` and `survived`. The recorder of a tank battle also has `credits`, `costs`, `profit`, `marks` and `mark_percentage`. `costs` is the sum of `repair_costs`, `shell_costs` and `consumable_costs` (with directives), of which one that the results lack is absent.", additionalProperties: {type: number}}
        seen: {type: object, description: "Where `result` is missing or lacks one of them: `survived`, `kills` and the recorder's `damage`, `damage_assisted`, `damage_blocked`, `spotted`, `shots`, `hits` and `penetrations` from the recording, each only if that covers it. It misses what is done to a tank out of sight.", additionalProperties: {type: number}}
        account: {type: string, description: The person. Absent when the file does not say.}
        alias: {type: string, description: The name that an anonymised player showed. It equals `name` when the file does not say who that was.}
        bot: {type: boolean}
        platoon: {type: integer, description: "The same for players of a team who queued together, from 1. It comes from the results."}
        death:
          type: object
          description: How the recording shows the player's tank last destroyed. Lists leave it out, except for their `subject`.
          required: [t, reason]
          additionalProperties: false
          properties:
            t: {type: number}
            killer: {type: integer}
            reason: {type: string}
            range: {type: number, description: "Metres, for a shot from a tank in sight."}
            killer_seen: {type: boolean, description: Whether the victim's team had the killer in sight. Known only for a shot at one of the recorder's team.}
        side: {type: integer, minimum: 1, maximum: 4, description: "Where the team started; see the map's `sides`. It is 3 or 4 where the teams start across that line, as in many assaults."}
    Replay:
      type: object
      required: [id, game, status, warnings, map, start, end, battle_start, packet_count, players, recorder, arena_id, winner_team, file_name, file_size, sha256, added_at, title, tags, simulated, same_battle]
      additionalProperties: false
      properties:
        id: {type: string}
        author: &author {type: string, readOnly: true, description: "The member who added it. Absent for the server's owner."}
        game: {type: string, description: "A release may add a game. `/games` lists them.", enum: [wot, wotb, aoe2]}
        status: {type: string, enum: [decoding, ready, partial, failed]}
        progress: {type: number, description: "From 0 to 1, while decoding."}
        warnings: {type: array, items: {type: string}}
        notices: {type: array, description: "The warnings with their codes, once this release has decoded the file.", items: {$ref: "#/components/schemas/Notice"}}
        file_name: {type: string}
        file_size: {type: integer}
        sha256: {type: string}
        added_at: {type: string, format: date-time}
        title: {type: string}
        tags: {type: array, items: {type: string}}
        revision: {type: integer, description: Of the decoder that made this decoding.}
        version: {type: string, description: Of the game.}
        simulated: {type: boolean}
        map: {$ref: "#/components/schemas/Map"}
        mode: {type: string}
        battle_type: {type: string}
        played_at: {type: string, description: "The file's own date, with no time zone: the recorder's wall clock, or in Blitz UTC."}
        started_at: {type: string, format: date-time, description: "The game server's time. `sort=date` goes by it where the file has it."}
        realm: {type: string, description: "The game's region, such as `EU`."}
        training: {type: boolean, description: A training room or a tutorial.}
        length: {type: number, description: "The seconds of the battle up to where the recording ends. If a game of Age of Empires is recorded from its middle, only those recorded."}
        start: {type: number, nullable: true}
        end: {type: number, nullable: true}
        battle_start: {type: number, nullable: true, description: Lies before `start` for a player who joined late.}
        battle_end: {type: number}
        time_limit: {type: number, description: The seconds that the game's clock counts down from.}
        packet_count: {type: integer, nullable: true}
        players: {type: array, items: {$ref: "#/components/schemas/Player"}}
        recorder: {type: integer, nullable: true}
        arena_id: {type: string, nullable: true}
        same_battle: {type: array, items: {type: string}, description: The ids of the library's other replays of this battle.}
        winner_team: {type: integer, nullable: true, description: 0 is a draw.}
        finish_reason: {type: string}
        subject: {description: "The recorder, or the player that a list was filtered by.", allOf: [{$ref: "#/components/schemas/Player"}]}
        outcome: {type: string, enum: [win, loss, draw], description: The subject's.}
        left_at: {type: number, description: "In a list, for a battle with no outcome: the estimated chance of the subject's team when the recordings end."}
        results_from: {type: string, description: "In a list, if this file has no results: the replay of the same battle that gave `winner_team`, `outcome` and the subject's `result`."}
        merge: {$ref: "#/components/schemas/Merge"}
    Merge:
      type: object
      description: With `merged=true`, if the library has another replay of the battle. The replay's times, players and outcome are then those of all the files.
      required: [files, left_out]
      properties:
        files:
          type: array
          description: This replay first.
          items:
            type: object
            required: [replay, recorder, start, end, offset, shared]
            properties:
              replay: {type: string}
              recorder: {type: integer, nullable: true}
              start: {type: number}
              end: {type: number}
              offset: {type: number, description: The seconds that were added to the file's own times.}
              shared: {type: integer, description: How many moments that it shares with the others agree on that.}
        left_out: {type: array, items: {type: object, required: [replay, reason, notice], properties: {replay: {type: string}, reason: {type: string}, notice: {$ref: "#/components/schemas/Notice"}}}}
        results_from: {type: string, description: "The file that gave the official results, if this replay has fewer."}
    Share:
      type: object
      required: [id, replay, battle, created_at]
      properties:
        id: {type: string}
        url: {type: string, description: "Only in the answer that makes the link, since only a hash is kept. Its last part also works as a bearer token for the routes of the replays that it opens."}
        replay: {type: string, description: The replay or plan that it opens on.}
        author: *author
        battle: {type: boolean, description: It opens the whole battle. Such a link outlives the replay that it was made on.}
        created_at: {type: string, format: date-time}
    Report:
      type: object
      required: [understood, roles, checks]
      properties:
        understood: {type: number, description: The share of packets whose meaning is decoded.}
        roles:
          type: array
          items: {$ref: "#/components/schemas/Role"}
        checks:
          type: array
          items: {$ref: "#/components/schemas/Check"}
    Packet:
      type: object
      required: [seq, t, type, size]
      additionalProperties: false
      properties:
        seq: {type: integer}
        t: {type: number}
        clock: {type: number, description: "The packet's own stamp, where that is earlier than `t`."}
        type: {type: integer}
        subtype: {type: integer}
        name: {type: string}
        entity: {type: integer}
        size: {type: integer}
        payload: {type: string, description: Hex. A list leaves it out above 4 KiB.}
        decoded: {}
        fields: {type: array, items: {$ref: "#/components/schemas/Field"}}
    Field:
      type: object
      required: [name, offset, length]
      properties:
        name: {type: string}
        offset: {type: integer, description: From the start of the payload.}
        length: {type: integer}
        value: {nullable: true}
        fields: {type: array, items: {$ref: "#/components/schemas/Field"}}
    Event:
      type: object
      required: [t, kind, packet]
      additionalProperties: false
      properties:
        t: {type: number}
        kind: {type: string}
        packet: {type: integer, description: The `seq` that it came from.}
        replay: {type: string, description: "With `merged=true`, the file that `packet` is in."}
        actor: {type: integer}
        target: {type: integer}
        team: {type: integer}
        amount: {type: number}
        text: {type: string}
        reason: {type: string, description: "The cause of damage or a kill, such as `shot`, `fire` or `ramming`. In Blitz, `no shell` is the damage of a mode's ability."}
        from: {$ref: "#/components/schemas/Point"}
        at: {$ref: "#/components/schemas/Point"}
        detail:
          type: object
          description: Its schema depends on `kind`, and DetailByKind lists which. For a command it is CommandDetail.
    Entity:
      type: object
      required: [id]
      additionalProperties: false
      properties:
        id: {type: integer}
        team: {type: integer}
        owner: {type: integer, description: "The player, where entities are not players themselves."}
        type: {type: integer, description: See the route `types`.}
        x: {type: number}
        y: {type: number}
        z: {type: number}
        heading: {type: number}
        turret: {type: number, description: Against north.}
        moved_at: {type: number, description: When `x` or `y` last changed.}
        hp: {type: number}
        max_hp: {type: number}
        hp_from_results: {type: boolean, description: The stream never told it.}
        max_hp_from_results: {type: boolean, description: The stream never told it.}
        alive: {type: boolean}
        visible: {type: boolean, description: "When false, the position is where it was last seen."}
        sight_since: {type: number, description: When `visible` last changed.}
        far: {type: boolean, description: The position is a coarse one for the minimap and comes about every 2 s.}
        built: {type: boolean}
    MemberRole: {type: string, enum: [viewer, member, officer]}
    Member:
      type: object
      required: [id, name, role]
      properties:
        id: {type: string, readOnly: true}
        name: {type: string, maxLength: 40}
        role: {$ref: "#/components/schemas/MemberRole"}
        account: {type: string, description: The number of the member's account in the game.}
        player: {type: string, readOnly: true, description: "That account's name, if a battle has it."}
    Invitation:
      allOf:
        - {$ref: "#/components/schemas/Member"}
        - {required: [token, url], properties: {token: {type: string, description: A bearer token.}, url: {type: string, description: It signs a browser in.}}}
    Binned:
      type: object
      required: [kind, id, name, deleted_at]
      properties:
        kind: {type: string, enum: [replay, bookmark, plan]}
        id: {type: string}
        name: {type: string, description: "A file's name, the start of a note, or a plan's title."}
        author: *author
        deleted_by: {type: string}
        deleted_at: {type: string, format: date-time}
    Plan:
      type: object
      required: [id, title, created_at, game, map, side, enemy_side, time_limit, simulated]
      properties:
        id: {type: string}
        title: {type: string}
        author: *author
        created_at: {type: string, format: date-time}
        game: {type: string}
        map: {$ref: "#/components/schemas/Map"}
        side: {type: integer, description: The one that its team starts on.}
        enemy_side: {type: integer}
        time_limit: {type: number, description: "Its clock runs from 0, the battle's start, to this."}
        mode: {type: string}
        version: {type: string}
        simulated: {type: boolean, description: Its map is a demo's.}
    Phase:
      type: object
      required: [t, note, posts]
      properties:
        t: {type: number, description: On the replay's clock.}
        note: {type: string}
        posts:
          type: array
          items:
            type: object
            required: [label, planned, state]
            properties:
              label: {type: string, description: The token's.}
              planned: {$ref: "#/components/schemas/Point"}
              tank: {type: integer}
              guessed: {type: boolean, description: "The label names no player, so the tank is the nearest of that model or class."}
              state: {type: string, enum: [in_place, "off", destroyed, unknown, no_tank], description: In place is within 50 m.}
              at: {$ref: "#/components/schemas/Point"}
              metres: {type: number}
    Bookmark:
      type: object
      required: [id, t, note, drawings, etag]
      properties: &bookmark_properties
        id: {type: integer, readOnly: true}
        t: {type: number}
        note: {type: string, maxLength: 4000}
        drawings: {type: array, maxItems: 200, items: {$ref: "#/components/schemas/Drawing"}}
        key: &key {type: string, pattern: "^[A-Za-z0-9_-]{0,64}$", description: "A name that the client chooses when it adds this, so that it can safely repeat the request."}
        author: *author
        etag: {type: string, readOnly: true, description: For If-Match.}
    BookmarkChange: {type: object, properties: *bookmark_properties}
    Drawing:
      type: object
      required: [tool, colour, points]
      properties:
        tool: {type: string, enum: [arrow, pen, text, token], description: A text and a token have one point and a label.}
        label: {type: string, maxLength: 100}
        class: {type: string, description: "A token's, as a vehicle has it."}
        enemy: {type: boolean, description: The token is one of the other team.}
        author: *author
        colour: {type: string, pattern: "^#[0-9a-fA-F]{6}$"}
        points: {type: array, minItems: 1, maxItems: 2000, items: {type: array, minItems: 2, maxItems: 2, items: {type: number}}, description: On the map.}
        key: *key
    Heatmap:
      type: object
      required: [map, replay, battles, simulated, unit, size, cells, deaths, placed, unplaced, partial_battles, sides, spawn]
      properties:
        map: {$ref: "#/components/schemas/Map"}
        replay: {type: string, description: The replay that `map` is taken from.}
        battles: {type: integer}
        simulated: {type: boolean}
        unit: {type: string, enum: [seconds, deaths, damage]}
        size: {type: integer, description: Cells along each side.}
        cells: {type: array, items: {type: number}, description: Row by row from the north-west.}
        placed: {type: number, description: The sum of the cells.}
        unplaced: {type: number, description: The deaths or damage that the recordings tell of without a place on the map.}
        partial_battles: {type: integer, description: How many of the battles were not recorded from start to end.}
        sides: {type: array, items: {type: integer}, description: Those that the battles' teams started on.}
        spawn: {type: array, items: {type: integer}, description: "The filter `spawn` that lists the battles which `side` and `who` leave. Empty without `side`, and for `who=clan` with `clan`, where that filter is `clan_spawn`."}
        clock_from: {type: number, description: "With a `phase`, the filter that lists its moments."}
        clock_to: {type: number, description: Likewise. Absent for the last phase.}
        realm: {type: string, description: "With a filter by a person or a clan, the one realm that counts."}
        other_realms: {type: array, items: {type: string}}
        simulated_left_out: {type: integer}
        version: {type: string, description: "If battles on several versions of the map match: the filter that picks those of this one."}
        other_versions: {type: array, items: {type: object, required: [version, battles], properties: {version: {type: string}, battles: {type: integer}}}}
        deaths:
          type: array
          description: For the layer `deaths`; at most 5000.
          items: {$ref: "#/components/schemas/Death"}
    Example:
      type: object
      required: [clock, seconds, url]
      properties:
        vehicle: {type: string}
        clock: {type: number, description: "When it begins, in seconds since the battle's start."}
        seconds: {type: integer}
        url: {type: string}
    Stays:
      type: object
      required: [battles, area, tanks, by_class, by_phase, examples]
      properties:
        battles: {type: integer, description: All that were looked at.}
        area: &bounds {type: array, minItems: 4, maxItems: 4, items: {type: number}}
        tanks: {type: integer}
        by_class: {type: object, additionalProperties: {type: integer}}
        by_phase: {type: object, description: By when they arrived., additionalProperties: {type: integer}}
        examples: {type: array, description: The longest stays., items: {$ref: "#/components/schemas/Example"}}
    UsualRoutes:
      type: object
      required: [battles, tanks, routes]
      properties:
        battles: {type: integer}
        tanks: {type: integer, description: "How many were compared: the latest, up to 600."}
        routes:
          type: array
          description: Each is the real way of one tank, which so many `tanks` took. The most taken comes first.
          items: {allOf: [{$ref: "#/components/schemas/Example"}, {required: [tanks, points], properties: {tanks: {type: integer}, points: {type: array, items: {$ref: "#/components/schemas/Point"}}}}]}
    LineAnswer:
      type: object
      required: [line, battles]
      properties:
        line: &line {type: string, enum: [open, blocked, unknown]}
        battles: {type: integer, description: That it was learned from.}
    Shading:
      type: object
      required: [battles, bounds, size, cells]
      properties:
        battles: {type: integer}
        bounds: *bounds
        size: {type: integer}
        cells: {type: string, description: "`o`, `b` or `u` for each cell's line, row by row from the north-west, and a space beyond 565 m."}
    Exposure:
      type: object
      required: [battles, enemies, shelter]
      properties:
        battles: {type: integer}
        enemies:
          type: array
          description: Those in sight within 700 m, the nearest first.
          items: {type: object, required: [tank, at, line], properties: {tank: {type: integer}, at: {$ref: "#/components/schemas/Point"}, line: *line}}
        shelter: {type: object, nullable: true, required: [x, y, metres], properties: {x: {type: number}, y: {type: number}, metres: {type: number}}}
    Armour:
      type: object
      description: High explosive and artillery are left out.
      required: [hits, areas, simulated, tiers]
      properties:
        hits: {type: integer}
        simulated: {type: boolean}
        tiers: {type: array, description: Of the attackers., items: {type: integer}}
        areas:
          type: array
          items:
            type: object
            required: [area, side, part, from, to, hits, pierced, few_hits]
            properties:
              area: {type: string}
              side: {type: string, enum: [front, side, rear]}
              part: {type: string, enum: [chassis, hull, turret]}
              from: {type: number, description: "Where its band starts, as a share of the part's height."}
              to: {type: number}
              hits: {type: integer}
              pierced: {type: integer}
              chance: {type: number, description: For a model. The estimate that a shell pierces there.}
              few_hits: {type: boolean, description: The estimate owes more to the class than to these hits.}
    Record:
      type: object
      description: A mean takes a battle's official figure, or else the seen one. `counts` says how many were seen.
      required: [battles, official, decided, wins, estimated, survived, damage, kills, assisted, blocked, profit, hits, penetrations, counts]
      properties:
        key: {type: string}
        name: {type: string}
        battles: {type: integer}
        official: {type: integer, description: The battles that have the player's results.}
        decided: {type: integer, description: The battles whose outcome is known.}
        wins: {type: integer}
        estimated: {type: integer, description: The other battles whose last chance of winning is known.}
        estimated_win_rate: {type: number, description: "An estimate over `decided` and `estimated`, in which each of the latter counts as its chance."}
        survived: {type: integer}
        damage: {type: number, nullable: true, description: The mean.}
        kills: {type: number, nullable: true, description: The mean.}
        assisted: {type: number, nullable: true, description: The mean.}
        blocked: {type: number, nullable: true, description: The mean.}
        profit: {type: number, nullable: true, description: "The mean, in credits. Only the player's own replays have it."}
        hits: {type: object, description: So many hits of so many shots., required: [count, of], properties: {count: {type: integer}, of: {type: integer}}}
        penetrations: {type: object, description: So many penetrations of so many hits., required: [count, of], properties: {count: {type: integer}, of: {type: integer}}}
        counts:
          type: object
          description: The battles that each figure covers.
          required: [won, survived, damage, kills, assisted, blocked, profit, hits, penetrations]
          additionalProperties:
            type: object
            required: [known, seen]
            properties:
              known: {type: integer}
              seen: {type: integer, description: "How many of those have no official results, so that the figure is from the recording."}
    Scope:
      type: object
      description: Which of the battles that match are summed.
      properties: &scope
        game: {type: string, description: The one game.}
        realm: {type: string, description: The one realm.}
        other_realms: {type: array, items: {type: string}, description: Where the name or the tag is someone else's.}
        simulated: {type: boolean, description: All the battles are simulated.}
        simulated_left_out: {type: integer, description: Simulated battles that match but do not count because real ones do.}
        training_left_out: {type: integer, description: Training battles that match but do not count because others do.}
        awaiting: {type: integer, description: "Battles that match but do not count until they are read again. See `/rereading`."}
    Career:
      type: object
      required: [name, namesakes, overall, by_map, by_vehicle]
      properties:
        <<: *scope
        name: {type: string, description: The person's latest.}
        account: {type: string}
        anonymous: {type: boolean, description: "The name is an alias, and no file says whose."}
        clan: {type: string, description: That of the person's latest battle.}
        namesakes:
          type: array
          description: Other people who have had the name or alias that was asked for; at most 20.
          items: {type: object, required: [name], properties: {name: {type: string}, account: {type: string}}}
        overall: {$ref: "#/components/schemas/Record"}
        by_map: {type: array, items: {$ref: "#/components/schemas/Record"}}
        by_vehicle: {type: array, items: {$ref: "#/components/schemas/Record"}}
    Progress:
      allOf:
        - {$ref: "#/components/schemas/Career"}
        - type: object
          required: [dated, days, by_battle, by_day, earlier, latest_vehicles, deaths]
          properties:
            dated: {type: integer, description: The battles that have a date. The others are in none of the figures over time.}
            days: {type: integer, description: The days that those were played on.}
            by_battle: {type: array, description: "The latest 1000 in the order played. `key` is the replay, and `name` the map.", items: {$ref: "#/components/schemas/DatedRecord"}}
            by_day: {type: array, description: "The latest 1000 in order. `key` is the day.", items: {$ref: "#/components/schemas/DatedRecord"}}
            earlier: {$ref: "#/components/schemas/Record"}
            latest_vehicles: {type: array, description: "Those of the latest day. `earlier` sums all the days before it.", items: {$ref: "#/components/schemas/Record"}}
            deaths:
              type: object
              required: [total, by]
              properties:
                total: {type: integer}
                by:
                  type: object
                  description: The counts of each grouping add up to `total`. The keys are those that `/players/{name}/deaths` takes.
                  required: [minute, range, killer, sight]
                  additionalProperties: {type: array, items: {type: object, required: [key, count], properties: {key: {type: string}, count: {type: integer}}}}
    DatedRecord:
      allOf:
        - {$ref: "#/components/schemas/Record"}
        - type: object
          properties:
            day: {type: string, description: "Of a battle, in `tz`."}
            played_at: {type: string, description: Of a battle.}
            started_at: {type: string}
            vehicle: {type: string, description: The name of a battle's vehicle.}
            marks: {type: object, description: "The official mark percentage by the vehicle's key; of a day, the last.", additionalProperties: {type: number}}
    PlayerDeath:
      type: object
      description: "`t` and what follows it are absent if the recording does not show the death."
      required: [replay, entity]
      properties:
        replay: {type: string}
        entity: {type: integer}
        played_at: {type: string}
        started_at: {type: string}
        map: {type: string}
        vehicle: {type: string}
        t: {type: number}
        elapsed: {type: number, description: Seconds since the battle began.}
        reason: {type: string}
        range: {type: number}
        killer: {type: string, description: The name of the killer's vehicle.}
    Recorder:
      type: object
      required: [name, battles]
      properties:
        name: {type: string}
        account: {type: string}
        game: {type: string}
        realm: {type: string}
        battles: {type: integer}
        simulated: {type: boolean}
    Outcomes:
      type: object
      description: The battles that are neither won, lost nor drawn have no known outcome.
      required: [battles, wins, losses, draws, seen]
      properties:
        battles: {type: integer}
        wins: {type: integer}
        losses: {type: integer}
        draws: {type: integer}
        seen: {type: integer, description: How many of the known outcomes come from a recording with no official results.}
    Evening:
      description: >-
        Battles that each began less than four hours after the one before. Evenings are cut from all the battles that
        `game`, `realm`, `player`, `account` and `clan_team` pick, so other filters never move their bounds. The counts are
        of all its battles that match every filter, each once, on this page or not. Battles with no date make one with no times.
      allOf:
        - {$ref: "#/components/schemas/Outcomes"}
        - type: object
          required: [replays]
          properties:
            from: {type: string, format: date-time, description: When its first battle began.}
            to: {type: string, format: date-time, description: When its last battle began.}
            period: {type: string, description: "Picks these battles as the filter `period`, with the same `tz`."}
            replays: {type: array, description: The ids of those on this page., items: {type: string}}
    ClanCount:
      type: object
      required: [tag, game, battles]
      properties:
        tag: {type: string}
        game: {type: string}
        realm: {type: string}
        battles: {type: integer}
        simulated: {type: boolean}
    Clan:
      type: object
      required: [tag, simulated, overall, by_map, appearances]
      properties:
        tag: {type: string}
        <<: *scope
        appearances: {type: integer, description: "The battles of any kind that had a member, whatever the filters."}
        overall: {$ref: "#/components/schemas/Outcomes"}
        by_map:
          type: array
          description: The most played first.
          items:
            allOf:
              - $ref: "#/components/schemas/Outcomes"
              - type: object
                required: [key, name, by_side]
                properties:
                  key: {type: string}
                  name: {type: string}
                  side_names: {type: array, description: 'Where each side starts, such as "north".', items: {type: string}}
                  by_side: {type: array, description: "Sides 1 and 2, and 3 and 4 if the clan has started there. A battle whose side is unknown is in none.", items: {$ref: "#/components/schemas/Outcomes"}}
    ClanBattle:
      type: object
      required: [replay, simulated, official, own_view, battle_start, complete]
      properties:
        replay: {type: string, description: "Of the battle's replays, the one that shows most of the team's opening."}
        map: {type: string}
        map_name: {type: string}
        mode: {type: string}
        played_at: {type: string}
        started_at: {type: string}
        simulated: {type: boolean}
        side: {type: integer}
        outcome: {type: string, enum: [win, loss, draw]}
        opponent: {type: string, description: The clan that had the other team.}
        official: {type: boolean, description: "The outcome and the line-up come from the results, not from the recording."}
        own_view: {type: boolean, description: One of the team recorded `replay`.}
        battle_start: {type: number, nullable: true}
        complete: {type: boolean, description: All of the team's tanks are known.}
    VehicleCount:
      type: object
      required: [key, name, count]
      properties:
        key: {type: string}
        name: {type: string}
        class: {type: string}
        tier: {type: integer}
        count: {type: integer}
    Lineups:
      type: object
      description: Each `battles` below the top lists places in the top's `battles`, from 0.
      required: [total, battles, lineups, vehicles, players]
      properties:
        total: {type: integer, description: All the battles that match.}
        battles: {type: array, description: The latest first., items: {$ref: "#/components/schemas/ClanBattle"}}
        lineups:
          type: array
          items:
            type: object
            required: [vehicles, complete, battles]
            properties:
              vehicles: {type: array, items: {$ref: "#/components/schemas/VehicleCount"}}
              complete: {type: boolean, description: "If not, it has only the tanks that were spotted in its one battle."}
              battles: &places {type: array, items: {type: integer}}
        vehicles:
          type: array
          description: "`count` is over all the battles."
          items: {allOf: [{$ref: "#/components/schemas/VehicleCount"}, {type: object, required: [battles], properties: {battles: *places}}]}
        players:
          type: array
          items:
            type: object
            required: [name, member, vehicles, damage, damage_battles, battles]
            properties:
              name: {type: string, description: The latest.}
              account: {type: string}
              alias: {type: string}
              member: {type: boolean, description: The player had the clan's tag in the latest of the battles.}
              vehicles: {type: array, items: {$ref: "#/components/schemas/VehicleCount"}}
              damage: {type: number, nullable: true, description: The mean of the official figures.}
              damage_battles: {type: integer, description: How many battles that mean covers.}
              battles: *places
    Route:
      type: object
      description: One tank's opening. Times are whole seconds since the battle's start.
      required: [entity, name, stretches]
      properties:
        entity: {type: integer}
        name: {type: string}
        vehicle: {type: object, required: [key, name], properties: {key: {type: string}, name: {type: string}, class: {type: string}, tier: {type: integer}}}
        destroyed: {type: integer, description: The first second at which it was a wreck.}
        stretches:
          type: array
          description: Between two stretches the tank's place is unknown.
          items:
            type: object
            required: [from, points]
            properties:
              from: {type: integer}
              points: {type: array, description: "x, y, x, y and so on, in whole metres: a place for each second.", items: {type: integer}}
    Openings:
      type: object
      required: [map, replay, seconds, total, battles]
      properties:
        map: {$ref: "#/components/schemas/Map"}
        replay: {type: string, description: The replay that `map` is taken from.}
        seconds: {type: integer, description: The length of an opening.}
        total: {type: integer, description: All the battles that match.}
        battles:
          type: array
          items:
            allOf:
              - $ref: "#/components/schemas/ClanBattle"
              - type: object
                required: [routes]
                properties:
                  recorded: {type: array, minItems: 2, maxItems: 2, items: {type: integer}, description: The first and last second of the opening that the replay holds. Absent if it holds none.}
                  ended: {type: integer, description: The battle's last second.}
                  routes: {type: array, items: {$ref: "#/components/schemas/Route"}}
    Rights:
      type: object
      required: [token_required, can_read, can_write, can_manage, can_configure]
      properties:
        token_required: {type: boolean}
        can_read: {type: boolean}
        can_write: {type: boolean}
        can_manage: {type: boolean, description: The caller is the owner or an officer.}
        member: {$ref: "#/components/schemas/Member"}
        can_configure: {type: boolean, description: "The caller is at the server's own computer, which nobody else can reach, and may choose its folders."}
    ArchivedFile:
      type: object
      required: [name, outcome, left]
      properties:
        name: {type: string, description: Its path in the zip.}
        outcome: {type: string, enum: [added, duplicate, failed, passed_over]}
        status: {type: integer, description: "If it was not taken, the HTTP status that it would get by itself."}
        detail: {type: string, description: Why it failed or was passed over.}
        code: {type: string}
        arguments: {type: array, items: {}}
        replay: {$ref: "#/components/schemas/Replay"}
        left: {type: integer, description: How many lines are to follow. An answer that ends before 0 was cut off.}
    Folder:
      type: object
      required: [path]
      properties:
        path: {type: string, description: Empty if none is set.}
        flag: {type: string, description: The flag that sets it.}
        problem: {type: string}
        notice: {$ref: "#/components/schemas/Notice"}
    ReplayFolder:
      allOf:
        - {$ref: "#/components/schemas/Folder"}
        - required: [replays, waiting, failed, failures]
          properties:
            replays: {type: integer, nullable: true, description: The files that are named like replays; null until they are counted.}
            waiting: {type: integer, description: Those yet to be tried.}
            failed: {type: integer, description: Those that could not be added.}
            failures: {type: array, description: The first 50., items: {type: object, required: [path, detail], properties: {path: {type: string}, detail: {type: string}}}}
    Settings:
      type: object
      required: [replay_dirs, game_dir, map_dir, send_to, added, added_since, data_dir]
      properties:
        send_to:
          type: object
          description: The clan's server that the watched folders' new battles are sent to.
          required: [all, waiting]
          properties: {server: {type: string}, all: {type: boolean, description: Not only clan battles.}, waiting: {type: integer}, notice: {$ref: "#/components/schemas/Notice"}}
        replay_dirs: {type: array, items: {$ref: "#/components/schemas/ReplayFolder"}}
        game_dir: {$ref: "#/components/schemas/Folder"}
        map_dir: {$ref: "#/components/schemas/Folder"}
        added: {type: integer, description: The replays that watching has added since the server started.}
        added_since: {type: string, format: date-time, description: When the server started.}
        data_dir: {type: string}
    Install:
      type: object
      required: [game, name, game_dir, replay_dir, replays, minimaps, disk_needed, disk_free]
      properties:
        game: {type: string}
        name: {type: string}
        game_dir: {type: string}
        replay_dir: {type: string}
        replays: {type: integer}
        minimaps: {type: boolean, description: It has packages of maps.}
        disk_needed: {type: integer, description: An estimate of the bytes that its replays take in the library.}
        disk_free: {type: integer, nullable: true, description: The free bytes on the library's disk.}
    Facet:
      type: object
      required: [value, label, count]
      properties:
        value: {type: string}
        label: {type: string}
        count: {type: integer}
        game: {type: string}
    Vehicle:
      type: object
      required: [key, name]
      properties:
        key: {type: string}
        name: {type: string}
        class: {type: string}
        tier: {type: integer}
        former_key: {type: string, description: "The key in the file, where the game has since renamed it to `key`."}
    Role:
      type: object
      required: [name, assigned, packets, evidence]
      properties:
        name: {type: string}
        assigned: {type: boolean}
        type: {type: integer}
        subtype: {type: integer}
        packets: {type: integer}
        evidence: {type: string}
    Check:
      type: object
      required: [name, stream, official, verdict, note]
      properties:
        name: {type: string}
        stream: {type: number, nullable: true}
        official: {type: number, nullable: true}
        own: {type: boolean, description: "`official` is no outside figure, but the recording's own total, of which `stream` is a part."}
        verdict: {type: string, enum: [agrees, differs, expected, unchecked]}
        note: {type: string}
        notices: {type: array, items: {$ref: "#/components/schemas/Notice"}, description: The sentences of `note`.}
    PacketCount:
      type: object
      required: [type, count]
      properties:
        type: {type: integer}
        subtype: {type: integer}
        name: {type: string}
        count: {type: integer}
    TrackPoint:
      type: object
      required: [t, x, y, z]
      properties:
        t: {type: number}
        x: {type: number}
        y: {type: number}
        z: {type: number, nullable: true}
        far: {type: boolean}
        replay: {type: string, description: "With `merged=true`, the file that reported it."}
    Series:
      type: object
      required: [name, points]
      properties:
        name: {type: string, description: "For tanks: `health`, `alive` and `unknown_health`, the number of living tanks whose health is unknown. Those count in `health` with their full health, or else with the next that they are seen with."}
        player: {type: integer}
        team: {type: integer}
        points: {type: array, description: "Points of `[t, value]`.", items: {type: array, minItems: 2, maxItems: 2, items: {type: number}}}
    FieldChange:
      type: object
      required: [t, packet, value]
      properties:
        t: {type: number}
        packet: {type: integer}
        value: {nullable: true}
    SceneryItem:
      type: object
      required: [id, type, x, y, from, until]
      properties:
        id: {type: integer}
        type: {type: integer}
        x: {type: number}
        y: {type: number}
        from: {type: number}
        until: {type: number, nullable: true}
    EntityType:
      type: object
      required: [name, class]
      properties:
        name: {type: string}
        class: {type: string, enum: [unit, building, projectile, resource, other]}
        size: {type: number}
        resource: {type: string}
        group: {type: integer, description: "The game's `object_group`, such as 4 for villagers, 15 for trees and 49 for farms."}
    Gap:
      type: object
      required: [from, until, packet]
      properties:
        from: {type: number}
        until: {type: number, nullable: true, description: When a snapshot restores the state.}
        packet: {type: integer, description: The first frame that was not applied.}
    Unseen:
      type: object
      required: [id, from, until, was]
      properties:
        id: {type: integer}
        from: {type: number}
        until: {type: number, nullable: true}
        was:
          type: object
          nullable: true
          description: Null if the player has not seen the building at all.
          required: [type, owner, x, y, hp, max_hp, alive, built]
          properties: {type: {type: integer}, owner: {type: integer}, x: {type: number}, y: {type: number}, hp: {type: number}, max_hp: {type: number, description: 0 if unknown.}, alive: {type: boolean}, built: {type: boolean}}
    Fog:
      type: object
      required: [t, width, height, tiles]
      properties:
        t: {type: number}
        width: {type: integer}
        height: {type: integer}
        tiles: {type: string}
    Recap:
      type: object
      required: [kill, labels, start, in_sight, health, shots, fired, damage, nearby, allies, enemies, lamp, reload]
      additionalProperties: false
      properties:
        kill: {$ref: "#/components/schemas/Event"}
        labels: {$ref: "#/components/schemas/Labels"}
        start: {type: number}
        in_sight: {type: boolean, description: "Whether the recording had the tank in sight from `start` on. If not, hits may be missing."}
        health: {type: number, nullable: true, description: At `start`. Null if the tank was out of sight then.}
        from: {description: Where the tank was last seen at `start`., allOf: [{$ref: "#/components/schemas/Point"}]}
        shots: {type: array, description: "Those that struck the tank, each with only its `hits` on that tank.", items: {$ref: "#/components/schemas/Shot"}}
        fired: {type: array, description: The tank's own., items: {$ref: "#/components/schemas/Shot"}}
        health_left: {type: number, description: "Present if the last shell killed the crew, and left the tank this health."}
        gun: {type: string, enum: [loaded, reloading, empty, unknown], description: Only for the recorder.}
        damage: {type: array, description: "What no shell did, such as fire and ramming. The ticks of one fire are one event.", items: {$ref: "#/components/schemas/Event"}}
        range: {type: number, description: "In metres, that of the shell that killed. Absent if no shell did, or if its range is unknown."}
        nearby: {type: number, description: "In metres, how far from the kill a tank counts as `near`."}
        allies: {$ref: "#/components/schemas/Neighbours"}
        enemies: {$ref: "#/components/schemas/Neighbours"}
        lamp: {nullable: true, description: The recorder's last sixth sense., allOf: [{$ref: "#/components/schemas/LogEntry"}]}
        reload: {nullable: true, description: The reload that shows `gun` to be loaded or reloading., allOf: [{$ref: "#/components/schemas/LogEntry"}]}
    Curve: {type: array, description: "Points of `[t, chance]`. Each holds until the next.", items: {type: array, minItems: 2, maxItems: 2, items: {type: number}}}
    Labels:
      type: array
      description: The facts that are true of a death, as docs/rules.md defines them. One that the replay cannot know is absent.
      items: {type: string, enum: [early, alone, outnumbered, unseen, artillery, side_or_rear, focused, reloading, stayed]}
    Yardstick:
      type: object
      required: [battles, median, above]
      properties:
        battles: {type: integer}
        median: {type: number, nullable: true}
        above: {type: number, nullable: true, description: The share of those tanks that dealt less than the recorder.}
    Moment:
      type: object
      required: [kind, replay, t, url, labels]
      additionalProperties: false
      properties:
        kind: {type: string, enum: [death, hit, fight]}
        replay: {type: string}
        t: {type: number}
        url: {type: string, description: Opens it in the viewer.}
        clock: {type: number, description: Seconds since the battle began.}
        length: {type: number, description: Of a fight.}
        map_name: {type: string}
        played_at: {type: string}
        started_at: {type: string, format: date-time}
        actor: {type: integer}
        target: {type: integer}
        actor_tank: {$ref: "#/components/schemas/MomentTank"}
        target_tank: {$ref: "#/components/schemas/MomentTank"}
        at: {$ref: "#/components/schemas/Point"}
        from: {$ref: "#/components/schemas/Point"}
        square: {type: string}
        range: {type: number}
        effect: {type: string}
        damage: {type: integer, description: "Of a hit, or all that was seen in a fight."}
        labels: {$ref: "#/components/schemas/Labels"}
    MomentTank:
      type: object
      required: [player, ally]
      properties:
        player: {type: string}
        vehicle: {$ref: "#/components/schemas/Vehicle"}
        ally: {type: boolean, description: Of the subject's team.}
    Pick:
      type: object
      required: [kind, start, end, damage, lost, kills, labels, worth, replay, url]
      additionalProperties: false
      properties:
        kind: {type: string, enum: [death, spell, swing], description: "The player's death, a spell of his shooting, or a key moment that he had a part in."}
        start: {type: number}
        end: {type: number}
        chance: {type: array, minItems: 2, maxItems: 2, items: {type: number}, description: His team's before and after.}
        damage: {type: number, description: "His in that time, as seen."}
        lost: {type: number, description: The health that he lost in it.}
        kills: {type: integer}
        labels: {$ref: "#/components/schemas/Labels"}
        worth: {type: number, description: Ranks the moments of one kind.}
        replay: {type: string}
        url: {type: string}
        map_name: {type: string}
        vehicle: {type: string}
    Tonight:
      allOf:
        - {$ref: "#/components/schemas/Scope"}
        - type: object
          required: [name, from, to, period, outcomes, record, credits, battles, moments, pattern]
          properties:
            name: {type: string}
            account: {type: string}
            from: {type: string, format: date-time}
            to: {type: string, format: date-time}
            period: {type: string}
            earlier: {type: string, description: The `period` of the evening before.}
            later: {type: string}
            outcomes: {$ref: "#/components/schemas/Outcomes"}
            record: {$ref: "#/components/schemas/Record"}
            credits:
              type: object
              description: Sums over the `battles` whose results have his costs.
              required: [battles, earned, repairs, shells, consumables, other, profit]
              properties: {battles: {type: integer}, earned: {type: number}, repairs: {type: number}, shells: {type: number}, consumables: {type: number}, other: {type: number}, profit: {type: number}}
            battles:
              type: array
              description: In the order played.
              items: {allOf: [{$ref: "#/components/schemas/DatedRecord"}, {properties: {outcome: {type: string, enum: [win, loss, draw]}, left_at: {type: number}}}]}
            unreviewed: {type: integer, description: The library's battles whose deaths `pattern` may still lack.}
            best: {type: string, description: The replay with most damage and assistance.}
            moments: {type: array, description: "Up to three, in the order played.", items: {$ref: "#/components/schemas/Pick"}}
            pattern:
              type: object
              required: [deaths, too_few, habit]
              properties:
                too_few: {type: boolean, description: They could show no habit.}
                deaths: {type: integer, description: "His in the latest 300 battles, up to this evening."}
                habit:
                  type: object
                  nullable: true
                  description: "A label that `count` of `deaths` have, where allies' deaths would give `expected`. Null unless that is beyond chance."
                  required: [label, count, deaths, expected, p]
                  properties: {label: {type: string}, count: {type: integer}, deaths: {type: integer}, expected: {type: number}, p: {type: number}}
    Neighbours:
      type: object
      nullable: true
      description: The living tanks of one side at a kill. Null when its place is unknown.
      required: [near, unseen]
      additionalProperties: false
      properties:
        near:
          type: array
          description: Those in sight within `nearby`, the nearest first.
          items: {type: object, required: [tank, metres], properties: {tank: {type: integer}, metres: {type: number}}}
        unseen: {type: integer, description: How many were out of sight. They may have been near too.}
    Analysis:
      type: object
      required: [headline, chance, swings, rank, clans, fights, lead, key_fight, respawns, kills, focus, distant]
      additionalProperties: false
      properties:
        headline:
          type: object
          nullable: true
          description: The one thing to say of how the battle went. See report.md.
          required: [kind, team, t, left]
          properties:
            kind: {type: string, enum: [fight, capture, points, time, attrition, unfinished]}
            team: {type: integer, description: "The one that lost, or with no loser the recorder's."}
            t: {type: number, description: "For `fight` and `attrition`, when it fell behind in tanks for good. Else the end."}
            left: {type: array, minItems: 2, maxItems: 2, items: {type: integer}, description: "Its tanks and its enemy's at the end, or for `attrition` just before `t`."}
            region: {type: string, enum: [north-west, north, north-east, west, centre, east, south-west, south, south-east], description: Where the key fight was.}
        chance: {$ref: "#/components/schemas/Curve"}
        swings:
          type: array
          description: The key moments, by time. In each the chance moved `from` one value `to` another.
          items:
            type: object
            required: [start, end, from, to, events]
            properties:
              start: {type: number}
              end: {type: number}
              from: {type: number}
              to: {type: number}
              events: {type: array, description: The kills and the damage in that time., items: {$ref: "#/components/schemas/Event"}}
        rank: {type: array, nullable: true, minItems: 2, maxItems: 2, items: {type: integer}, description: "The recorder's place in his team by official damage, and the team's size."}
        clans: {type: object, description: "By team, the tag of each that was a clan's.", additionalProperties: {type: string}}
        fights: {type: array, items: {$ref: "#/components/schemas/Fight"}}
        respawns: {type: boolean, description: A destroyed tank came back. There is then no chance and no key fight.}
        key_fight:
          type: object
          nullable: true
          description: The fight that put the losing `team` behind in tanks for good.
          required: [fight, team, lost, destroyed, meanwhile]
          properties:
            fight: {type: integer, description: An index into `fights`.}
            team: {type: integer}
            lost: {type: integer}
            destroyed: {type: integer}
            meanwhile: {type: object, description: The same for all other places in the time of that fight., required: [lost, destroyed], properties: {lost: {type: integer}, destroyed: {type: integer}}}
        lead:
          type: object
          nullable: true
          description: One team's health less the other's. Null unless there are two teams.
          required: [team, points, estimate, uncertain]
          properties:
            team: {type: integer, description: The recorder's.}
            points: {type: array, description: "Points of `[t, lead]`, by the health last seen.", items: &pair {type: array, minItems: 2, maxItems: 2, items: {type: number}}}
            estimate: {type: array, description: "The same, with health that was lost out of view spread over that time.", items: *pair}
            uncertain: {type: array, description: "0 while `estimate` is exact, and else 1.", items: *pair}
        kills:
          type: array
          description: The kills whose last damage was seen.
          items:
            type: object
            required: [target, start, t, guns, damage]
            properties:
              target: {type: integer}
              start: {type: number, description: The first hit of the unbroken run that ended in the kill.}
              t: {type: number}
              guns: {type: integer, description: The most tanks that hit it within 10 seconds.}
              damage: {type: number, description: In that run.}
        focus:
          type: array
          description: The `kills` that each team made.
          items:
            type: object
            required: [team, kills, guns, seconds]
            properties:
              team: {type: integer}
              kills: {type: integer}
              guns: {type: number, description: The mean.}
              seconds: {type: number, description: The median length of a run.}
        distant:
          type: array
          description: Tanks that were far from every fight.
          items:
            type: object
            required: [tank, metres, t]
            properties:
              tank: {type: integer}
              metres: {type: number, description: "The closest that it came, at `t`."}
              t: {type: number}
    Fight:
      type: object
      required: [start, end, bounds, squares, sides, partial]
      additionalProperties: false
      properties:
        start: {type: number}
        end: {type: number}
        bounds: {type: array, minItems: 4, maxItems: 4, items: {type: number}, description: "Around the damaged tanks: min x, min y, max x, max y."}
        squares: {type: array, items: {type: string}, description: "Where most of the damage was taken, the worst first."}
        partial: {type: boolean, description: "A tank was destroyed in it out of the recorder's view, so tanks and health are lower limits."}
        winner: {type: integer, description: "The team that clearly lost less, if one did."}
        sides:
          type: array
          items:
            type: object
            required: [team, tanks, taken, lost]
            properties:
              team: {type: integer}
              tanks: {type: array, items: {type: integer}, description: "Those that dealt or took a hit in it, from any range."}
              taken: {type: number, description: The health that the team lost in it.}
              lost: {type: array, items: {type: integer}}
    Outcome:
      type: string
      enum: [penetration, high_explosive, no_penetration, ricochet, module, splash, miss, unknown]
      description: >-
        The first five are direct hits. `high_explosive` did damage, and is not known to have pierced. `module` harmed only a
        module or the crew. A `miss` struck the scenery or a wreck.
    Shot:
      type: object
      required: [t, packet, outcome]
      additionalProperties: false
      description: "`outcome`, `target`, `range`, `part` and `side` are those of the main one of `hits`."
      properties:
        t: {type: number, description: "When it was fired, or when it struck if its flight was not seen."}
        replay: {type: string, description: "With `merged=true`, the file that `packet` is in."}
        packet: {type: integer}
        id: {type: integer, description: The server's number for the shell. Absent if its flight was not seen.}
        actor: {type: integer}
        from: {description: Where the actor stood. Absent when it was out of sight., allOf: [{$ref: "#/components/schemas/Point"}]}
        at: {description: Where the first flight ended., allOf: [{$ref: "#/components/schemas/Point"}]}
        end_t: {type: number, description: When it reached `at`.}
        outcome: {$ref: "#/components/schemas/Outcome"}
        counts_as: &counts_as {type: string, enum: [hit, penetration], description: "What the game's results count it as. A penetration is also a hit. Blitz counts a pierced module, and any damage, as one."}
        target: {type: integer}
        damage: {type: integer, description: The sum over `hits`.}
        range: &range {type: number, description: Metres over the ground. Absent when the actor was out of sight.}
        part: &part {type: string, enum: [chassis, hull, turret, gun]}
        side: &side {type: string, enum: [front, side, rear, top], description: Of the part. A gun has none.}
        shell: &shell {type: string, enum: [AP, APCR, HEAT, HE, APFSDS, APHE, flame], description: "Known for shells that struck the recorder, and from 2.0 for all."}
        premium: {type: boolean}
        calibre: {type: number, description: In millimetres; from 2.0.}
        hits: {type: array, description: More than one after a ricochet or a splash., items: {$ref: "#/components/schemas/Hit"}}
    Hit:
      type: object
      required: [t, packet, target, at, outcome]
      additionalProperties: false
      properties:
        replay: {type: string, description: "With `merged=true`, the file that `packet` is in."}
        t: {type: number}
        packet: {type: integer}
        target: {type: integer}
        at: {description: Where the target stood., allOf: [{$ref: "#/components/schemas/Point"}]}
        outcome: {$ref: "#/components/schemas/Outcome"}
        damage: {type: integer, description: Absent when the amount is unknown.}
        counts_as: *counts_as
        killed: {type: boolean, description: It took the target's last health.}
        range: *range
        direction: {type: number, description: The bearing from the target to where the shell came from.}
        part: *part
        side: *side
        point: {type: array, minItems: 3, maxItems: 3, items: {type: number}, description: "In the part's box, from 0 to 1: to the right, up and forwards."}
        modules: &modules {type: array, items: {type: string}, description: "The recorder's modules and crew that were harmed, such as `track destroyed`."}
    LogEntry:
      type: object
      required: [t, packet, kind]
      additionalProperties: false
      properties:
        t: {type: number}
        packet: {type: integer}
        kind:
          type: string
          description: >-
            With damage as `amount`: `damage`, `received`, `blocked`, `assist_radio`, `assist_track`, `assist_stun`. With a count:
            `critical`, `critical_received`, `capture`, `defence`, and `ammunition` (rounds left). With seconds until the gun is
            loaded: `reload`. With none: `spotted`, `kill`, `sixth_sense`, `modules`, and `reload_stopped` (the gun cannot be loaded). What is done to an ally, or blocked from one,
            has `team_` before its kind.
        other: {type: integer, description: The other tank.}
        amount: {type: number}
        reason: {type: string, description: "Such as `shot`, `fire` or `ramming`."}
        shell: *shell
        premium: {type: boolean}
        shell_id: {type: integer, description: Tells the kinds of `ammunition` apart.}
        modules: *modules
    Death:
      type: object
      required: [replay, t, x, y, entity, name]
      properties:
        replay: {type: string}
        t: {type: number}
        x: {type: number}
        y: {type: number}
        entity: {type: integer}
        name: {type: string}
        vehicle: {type: string}
    Terrain:
      type: object
      required: [width, height, terrain, elevation, palette]
      properties:
        width: {type: integer}
        height: {type: integer}
        terrain: {type: array, items: {type: integer}}
        elevation: {type: array, items: {type: integer}}
        palette: {type: object, additionalProperties: {type: object, required: [name, colour], properties: {name: {type: string}, colour: {type: string}}}}
    TreeValue:
      description: A number, a boolean, a string, or an object whose other members are again tree values.
      nullable: true
      properties:
        $model: {type: integer, description: "The game's number for the object's class. A container has none."}
        $more: {type: integer, description: How many children were left out below `depth`.}
    DetailByKind:
      type: object
      description: The schema of `detail` for each kind of event. A kind that is not listed has none. No route answers with this object.
      properties:
        shot: {$ref: "#/components/schemas/ShotDetail"}
        capture: {$ref: "#/components/schemas/CaptureDetail"}
        captured: {$ref: "#/components/schemas/CapturedDetail"}
        ping: {$ref: "#/components/schemas/PingDetail"}
        chat: {$ref: "#/components/schemas/ChatDetail"}
        kill: {$ref: "#/components/schemas/KillDetail"}
        damage: {$ref: "#/components/schemas/DamageDetail"}
        conversion: {$ref: "#/components/schemas/ConversionDetail"}
        tribute: {$ref: "#/components/schemas/TributeDetail"}
        market: {$ref: "#/components/schemas/MarketDetail"}
        research: {$ref: "#/components/schemas/ResearchDetail"}
        age: {$ref: "#/components/schemas/AgeDetail"}
    ShotDetail:
      type: object
      description: World of Tanks.
      required: [from_z]
      additionalProperties: false
      properties:
        from_z: {type: number, description: The height of `from`.}
        at_z: {type: number, description: The height of `at`. Absent when the shot's end was not recorded.}
        end_t: {type: number, description: When the shell reached `at`.}
        ricochet: {type: boolean, description: The shell bounced off at `at` and flew on.}
    CaptureDetail:
      type: object
      description: World of Tanks. The event's `amount` is the capture points.
      required: [base, stopped]
      additionalProperties: false
      properties:
        base: {type: integer, description: The game's number for the base among those of `team`.}
        stopped: {type: boolean, description: The capture is blocked.}
        invaders: {type: integer, description: How many tanks are capturing. Old clients do not record it.}
        seconds_left: {type: integer, description: Until the capture is complete. Present together with `invaders`.}
    CapturedDetail:
      type: object
      description: World of Tanks.
      required: [base]
      additionalProperties: false
      properties:
        base: {type: integer, description: The game's number for the base among those of `team`.}
    PingDetail:
      type: object
      description: World of Tanks. Only a ping that names a grid square has a detail.
      required: [square]
      additionalProperties: false
      properties:
        square: {type: string, example: E5, description: The square of the minimap grid.}
    ChatDetail:
      type: object
      description: Both games. A notice from the game itself has no detail.
      required: [sender]
      additionalProperties: false
      properties:
        sender: {type: string, description: The name as the line shows it.}
        channel: {type: string, description: "World of Tanks: `all`, `team` or `platoon`, and absent when unknown. Age of Empires: `default`, `all`, `team`, `enemy`, or the game's number."}
    KillDetail:
      type: object
      description: Age of Empires only. The three fields of the actor or the target are absent when that entity is unknown.
      additionalProperties: false
      properties: &actor_and_target
        actor_owner: {type: integer, description: "The player who owns the actor; 0 is Gaia."}
        actor_type: {type: integer, description: See the route `types`.}
        actor_name: {type: string, description: The name of that type.}
        target_owner: {type: integer}
        target_type: {type: integer}
        target_name: {type: string}
    DamageDetail:
      type: object
      description: Age of Empires has the same fields as for a kill.
      additionalProperties: false
      properties:
        <<: *actor_and_target
        end_t: {type: number, description: "In a recap, the last tick of a fire."}
    ConversionDetail:
      type: object
      description: Age of Empires. The actor is the monk, and `target_owner` is the player who lost the target.
      required: [actor_owner, target_owner]
      additionalProperties: false
      properties: *actor_and_target
    TributeDetail:
      type: object
      description: Age of Empires. The event's `amount` is what the target received.
      required: [resource]
      additionalProperties: false
      properties:
        resource: {type: string, description: "`food`, `wood`, `stone`, `gold`, or `attribute N` for any other."}
    MarketDetail:
      type: object
      description: Age of Empires. The event's `amount` is the resource exchanged.
      required: [resource, gold]
      additionalProperties: false
      properties:
        resource: {type: string, description: "`food`, `wood`, `stone`, `gold`, or `attribute N` for any other."}
        gold: {type: number, nullable: true, description: "The gold exchanged, signed as the game records it. Null when that is not a finite number."}
    ResearchDetail:
      type: object
      description: Age of Empires.
      required: [technology, name]
      additionalProperties: false
      properties:
        technology: {type: integer, description: The game's number for it.}
        name: {type: string}
    AgeDetail:
      type: object
      description: Age of Empires. The event's `amount` is the age's number, from 0 for the Dark Age.
      required: [name]
      additionalProperties: false
      properties:
        name: {type: string, example: Feudal Age}
    CommandDetail:
      type: object
      description: Age of Empires. All fields of the game's command message, under their protobuf names. These are the common ones.
      additionalProperties: true
      properties:
        unit_ids: {type: array, items: {type: integer}}
        building_ids: {type: array, items: {type: integer}}
        unit_id: {type: integer}
        building_id: {type: integer}
        train_id: {type: integer, description: The type of unit to train.}
        to_player_id: {type: integer, description: Who gets a tribute.}
        obj_id: {type: integer, description: The type of what is to be built or made.}
        hex: {type: string, description: The bytes of a command of kind `unknown`.}
