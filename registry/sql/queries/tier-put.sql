INSERT INTO tiers (name, submissions, sandbox_seconds, storage, model_tokens, requests) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
ON CONFLICT (name) DO UPDATE SET submissions = ?2, sandbox_seconds = ?3, storage = ?4, model_tokens = ?5, requests = ?6
