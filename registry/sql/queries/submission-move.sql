UPDATE submissions SET state = ?2, queue = ?2, claimant = NULL, draft = NULL WHERE id = ?1
