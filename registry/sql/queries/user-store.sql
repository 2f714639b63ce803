UPDATE users SET stored = stored + ?2 WHERE name = ?1
