UPDATE submissions SET yanked = ?2 WHERE id = ?1
