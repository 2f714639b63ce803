SELECT * FROM uploads WHERE ticket = ?1 AND user = ?2
