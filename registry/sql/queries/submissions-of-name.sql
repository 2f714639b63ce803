SELECT * FROM submission_summaries WHERE owner = ?1 AND slug = ?2 ORDER BY number DESC
