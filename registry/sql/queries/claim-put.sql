UPDATE submissions SET claimant = ?2, claim_ends = unixepoch() + ?3 WHERE id = ?1
