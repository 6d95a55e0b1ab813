-- +goose Up

-- The teams that were a clan's, stored because finding them reads every player.
-- store/clans.go has the rule, which is applied below to what is already stored.
CREATE TABLE clan_teams (
    decoding    INTEGER NOT NULL,
    clan_folded TEXT NOT NULL,
    clan        TEXT NOT NULL,
    team        INTEGER NOT NULL,
    subject     INTEGER NOT NULL, -- the player who stands for the team in lists
    PRIMARY KEY (decoding, clan_folded)
) WITHOUT ROWID;
CREATE INDEX clan_teams_by_clan ON clan_teams (clan_folded, decoding, team, subject);

INSERT INTO clan_teams
SELECT decoding, clan_folded, clan, team,
    (SELECT id FROM players p WHERE p.decoding = m.decoding AND p.team = m.team ORDER BY p.is_recorder DESC, p.damage DESC, p.id LIMIT 1)
FROM (
    SELECT decoding, clan_folded, max(clan) AS clan, team FROM players p GROUP BY decoding, clan_folded, team
    HAVING clan_folded IS NOT NULL AND count(*) > 3
        AND 2 * count(*) > (SELECT count(*) FROM players q WHERE q.decoding = p.decoding AND q.team = p.team)
) m
GROUP BY decoding, clan_folded HAVING count(*) = 1;
