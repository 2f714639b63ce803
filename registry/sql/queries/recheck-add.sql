UPDATE submissions SET recheck = ?2, queue = 'in-review' WHERE id = ?1
