UPDATE submissions SET draft = ?2, claimant = NULL WHERE id = ?1
