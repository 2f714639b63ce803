INSERT OR REPLACE INTO imports (key, report, submission) VALUES (?1, ?2, ?3)
