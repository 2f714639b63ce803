SELECT 1 FROM release_summaries WHERE digest = ?2 AND state = 'published' AND (alias IS NULL OR ?1 IS NULL OR keeper = ?1) LIMIT 1
