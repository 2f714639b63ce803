INSERT INTO key_lists (serial, envelope) VALUES (?1, ?2)
