SELECT * FROM skills WHERE owner = ?4 AND number < ?2 AND (alias IS NULL OR ?1 IS NULL OR keeper = ?1)
ORDER BY number DESC LIMIT ?3
