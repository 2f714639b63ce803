SELECT envelope FROM release_summaries WHERE submission = ?1 AND state = 'published'
