SELECT 1 FROM transitions WHERE before = ?1 AND after = ?2
