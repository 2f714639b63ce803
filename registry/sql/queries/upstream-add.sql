INSERT INTO upstreams (name, source, hub, owner) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING RETURNING 1
