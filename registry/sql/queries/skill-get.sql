SELECT submission, terms FROM skills WHERE owner = ?1 AND slug = ?2
