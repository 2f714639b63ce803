UPDATE submissions SET report = ?2, description = ?3 WHERE id = ?1
