INSERT INTO decisions (submission, digest, decision, reviewer, reason, decided) VALUES (?1, ?2, ?3, ?4, ?5, ?6)
