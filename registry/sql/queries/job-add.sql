-- A tenant with nothing waiting joins the turn that is being served, and one with a backlog the turn after their last.
INSERT INTO jobs (submission, tenant, sandbox_ms, model_tokens, turn)
VALUES (?1, ?2, ?3, ?4, max(coalesce((SELECT min(turn) FROM jobs WHERE lease_ends IS NULL), 0),
                            coalesce((SELECT max(turn) + 1 FROM jobs WHERE tenant = ?2), 0)))
