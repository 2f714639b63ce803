INSERT INTO results (submission, worker, envelope) VALUES (?1, ?2, ?3)
