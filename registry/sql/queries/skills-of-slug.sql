-- The owner ?4's comes first.
SELECT * FROM skills WHERE slug = ?2 AND (alias IS NULL OR ?1 IS NULL OR keeper = ?1) ORDER BY owner IS NOT ?4 LIMIT ?3
