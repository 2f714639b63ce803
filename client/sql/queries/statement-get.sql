SELECT missing_at FROM statements WHERE hash = ?1
