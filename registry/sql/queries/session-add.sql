INSERT INTO sessions (hash, token, ends) VALUES (?1, ?2, unixepoch() + ?3)
