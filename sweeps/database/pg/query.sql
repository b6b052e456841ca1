-- name: AddSample :one
--mcp:service
INSERT INTO samples (id, note, done, small, big, ratio, price, day, opens, local, instant, wait, spot, mood)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14) RETURNING *;

-- name: GetSample :one
--mcp:service read_only
SELECT * FROM samples WHERE note = $1;

-- name: ClearSamples :execresult
--mcp:service destructive
DELETE FROM samples;

-- name: SetExtra :one
--mcp:service
UPDATE samples SET extra = $2 WHERE note = $1 RETURNING note, extra;
