-- ?3, the owner, may be NULL.
SELECT * FROM release_summaries WHERE slug = ?2 AND owner = coalesce(?3, owner) AND (alias IS NULL OR ?1 IS NULL OR keeper = ?1)
