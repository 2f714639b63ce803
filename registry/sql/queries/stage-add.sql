INSERT INTO stage_results (report, stage, digest) VALUES (?1, ?2, ?3)
ON CONFLICT DO NOTHING
