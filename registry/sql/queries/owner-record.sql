SELECT count(*) FROM submissions WHERE owner = ?1 AND state = ?2
