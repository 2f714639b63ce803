SELECT * FROM release_summaries ORDER BY number
