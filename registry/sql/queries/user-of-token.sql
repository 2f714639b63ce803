SELECT u.name, role, tier, requests, EXISTS (SELECT 1 FROM bans WHERE owner = u.name) AS banned
FROM users u JOIN tiers t ON t.name = tier WHERE token = ?1
