UPDATE submissions SET queue = state, claimant = NULL WHERE id = ?1
