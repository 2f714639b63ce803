-- ?2 is NULL for a user's report.
UPDATE submissions SET recheck = coalesce(?2, recheck), queue = 'in-review' WHERE id = ?1
