-- Or, with a NULL ?1, of the name ?2.
SELECT u.name, role, tier, expires, requests, EXISTS (SELECT 1 FROM bans WHERE owner = u.name) AS banned
FROM users u JOIN tiers t ON t.name = tier WHERE token = coalesce(?1, (SELECT token FROM users WHERE name = ?2))
