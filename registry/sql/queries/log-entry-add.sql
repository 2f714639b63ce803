INSERT INTO log_entries (position, entry) VALUES (?1, ?2)
