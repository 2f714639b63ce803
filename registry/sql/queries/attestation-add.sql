INSERT INTO attestations (submission, envelope, log_index) VALUES (?1, ?2, ?3)
