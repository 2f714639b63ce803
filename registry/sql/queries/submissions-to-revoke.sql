-- ?2, the owner, and ?3, the version, may be NULL.
SELECT * FROM submission_summaries
WHERE slug = ?1 AND owner = coalesce(?2, owner) AND version = coalesce(?3, version) AND released AND state <> 'revoked'
ORDER BY number
