SELECT * FROM submission_summaries WHERE state = ?1 ORDER BY number
