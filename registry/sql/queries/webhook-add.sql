INSERT INTO webhooks (name, url, secret, events) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING RETURNING 1
