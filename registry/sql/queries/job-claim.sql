UPDATE jobs SET lease_ends = unixepoch() + ?2, worker = ?3, ticket = ?4
WHERE submission = ?1 AND lease_ends IS NULL RETURNING *
