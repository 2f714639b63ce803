INSERT OR REPLACE INTO withdrawals (name, entry, position) VALUES (?1, ?2, ?3)
