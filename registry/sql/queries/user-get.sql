SELECT * FROM users WHERE name = ?1 AND token IS NOT NULL
