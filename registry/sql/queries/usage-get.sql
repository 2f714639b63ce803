SELECT tier, submissions, sandbox_ms, model_tokens, stored,
       (SELECT sum(sandbox_ms) FROM jobs WHERE tenant = ?1) AS held_sandbox_ms,
       (SELECT sum(model_tokens) FROM jobs WHERE tenant = ?1) AS held_model_tokens,
       (SELECT sum(size) FROM uploads WHERE user = ?1 AND NOT used AND expires >= unixepoch()) AS held_storage
FROM users LEFT JOIN usage ON user = name AND day = ?2 WHERE name = ?1
