SELECT 1 FROM followers WHERE submission = ?1 AND user = ?2
