INSERT OR REPLACE INTO statements (hash, missing_at) VALUES (?1, ?2)
