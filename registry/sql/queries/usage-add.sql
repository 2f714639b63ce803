INSERT INTO usage (user, day, submissions, sandbox_ms, model_tokens) VALUES (?1, ?2, ?3, ?4, ?5)
ON CONFLICT (user, day) DO UPDATE
SET submissions = submissions + ?3, sandbox_ms = sandbox_ms + ?4, model_tokens = model_tokens + ?5
