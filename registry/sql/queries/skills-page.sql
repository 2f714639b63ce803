SELECT * FROM skills WHERE number < ?2 AND substr(slug, 1, length(?4)) = ?4 AND (alias IS NULL OR ?1 IS NULL OR keeper = ?1)
ORDER BY number DESC LIMIT ?3
