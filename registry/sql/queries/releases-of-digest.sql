SELECT * FROM release_summaries WHERE digest = ?2 AND (alias IS NULL OR ?1 IS NULL OR keeper = ?1) ORDER BY number
