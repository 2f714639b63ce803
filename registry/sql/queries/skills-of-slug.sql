SELECT * FROM skills WHERE slug = ?2 AND (alias IS NULL OR ?1 IS NULL OR keeper = ?1) LIMIT ?3
