SELECT (SELECT max(position) FROM log_entries) AS position, requests FROM tiers WHERE name = 'anonymous'
