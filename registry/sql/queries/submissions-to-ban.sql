SELECT * FROM submission_summaries
WHERE owner = ?1 AND state IN ('published', 'in-review', 'blocked', 'changes-requested', 'vetting')
ORDER BY number
