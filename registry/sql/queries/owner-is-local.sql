SELECT 1 FROM submissions INDEXED BY submissions_by_local_owner WHERE owner = ?1 AND NOT unverified LIMIT 1
