INSERT INTO bans (owner, reason) VALUES (?1, ?2) ON CONFLICT (owner) DO UPDATE SET reason = excluded.reason
