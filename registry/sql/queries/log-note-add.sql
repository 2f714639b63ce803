INSERT OR REPLACE INTO log_notes (position, name) VALUES (?1, ?2)
