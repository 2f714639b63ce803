UPDATE submissions SET priority = unixepoch() - ?2, labels = ?3 WHERE id = ?1
