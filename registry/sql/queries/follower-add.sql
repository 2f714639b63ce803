INSERT OR IGNORE INTO followers (submission, user) VALUES (?1, ?2)
