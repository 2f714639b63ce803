INSERT INTO audit (time, actor, action, submission, reason) VALUES (?1, ?2, ?3, ?4, ?5)
