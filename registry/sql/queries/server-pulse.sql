-- `position` grows with each change that makes a remembered reply stale.
SELECT (SELECT max(position) FROM log_entries) + coalesce((SELECT value FROM settings WHERE name = 'yanks'), 0) AS position,
       requests
FROM tiers WHERE name = 'anonymous'
