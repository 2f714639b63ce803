SELECT * FROM submission_summaries WHERE id = ?1
