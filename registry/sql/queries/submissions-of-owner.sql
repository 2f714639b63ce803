SELECT * FROM submission_summaries
WHERE number IN (SELECT number FROM submissions WHERE owner = ?1 ORDER BY number DESC LIMIT ?2)
ORDER BY number DESC
