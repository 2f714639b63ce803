-- ?2, the owner, may be NULL.
SELECT * FROM release_summaries WHERE slug = ?1 AND owner = coalesce(?2, owner)
