INSERT INTO users (name, role, tier, token, expires) VALUES (?1, ?2, ?3, ?4, ?5)
ON CONFLICT (name) DO UPDATE SET role = excluded.role, tier = excluded.tier, token = excluded.token, expires = excluded.expires
