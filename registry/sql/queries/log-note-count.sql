SELECT count(*) FROM log_notes WHERE name = ?1
