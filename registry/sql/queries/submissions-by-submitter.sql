SELECT * FROM submission_summaries WHERE submitter = ?1 ORDER BY number
