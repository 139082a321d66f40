-- The scene's journal, at one step in every so many. At the others it is null, and follows from the events
-- since. It is empty at the steps of format 1, which hold it inside the scene.
ALTER TABLE steps ADD journal BLOB DEFAULT X'';

-- What the step wrote on its user's saved character, which undo takes back.
ALTER TABLE steps ADD sheet_change BLOB;

-- A move between channels is a step in each. Either names the other, and they are undone together.
ALTER TABLE steps ADD twin_channel INTEGER;
ALTER TABLE steps ADD twin_serial INTEGER;

-- Format 1 did not pair them, but wrote both for one user in one instant.
CREATE TEMP TABLE moves AS
SELECT arrival.channel AS there, arrival.serial AS arrived, departure.channel AS here, departure.serial AS departed
FROM (SELECT channel, serial, user, at FROM steps WHERE instr(action, CAST('Arrive' AS BLOB))) AS arrival
JOIN (SELECT channel, serial, user, at FROM steps WHERE instr(action, CAST('Remove' AS BLOB))) AS departure
    ON departure.user = arrival.user AND departure.channel != arrival.channel AND abs(departure.at - arrival.at) < 0.05;
UPDATE steps SET twin_channel = here, twin_serial = departed FROM moves WHERE channel = there AND serial = arrived;
UPDATE steps SET twin_channel = there, twin_serial = arrived FROM moves WHERE channel = here AND serial = departed;
DROP TABLE moves;

-- What a draft holds. In format 1, its first bytes tell: a map, a list of maps, or text.
ALTER TABLE drafts ADD kind TEXT NOT NULL DEFAULT 'text';
UPDATE drafts SET kind = CASE
    WHEN substr(body, 1, 1) BETWEEN X'80' AND X'8F' THEN 'action'
    WHEN instr(substr(body, 1, 10), X'A57368656574') THEN 'previews' -- "sheet"
    WHEN instr(substr(body, 1, 10), X'A46E616D65') THEN 'removed' -- "name"
    ELSE 'text'
END;
