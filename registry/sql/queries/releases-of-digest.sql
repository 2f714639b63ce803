SELECT * FROM release_summaries WHERE digest = ?1 ORDER BY number
