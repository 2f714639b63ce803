INSERT INTO reports (hash, digest, rules, verdict, json) VALUES (?1, ?2, ?3, ?4, ?5)
ON CONFLICT DO NOTHING
