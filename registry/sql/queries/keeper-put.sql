UPDATE submissions SET keeper = ?3, granted = 1 WHERE owner = ?1 AND slug = ?2 RETURNING 1
