SELECT 1 FROM submissions INDEXED BY submissions_by_local_owner WHERE owner = ?1 AND NOT unverified AND NOT granted
UNION ALL SELECT 1 FROM users WHERE name = ?1
LIMIT 1
