-- ?2, the owner, may be NULL.
SELECT * FROM live_releases WHERE slug = ?1 AND owner = coalesce(?2, owner)
