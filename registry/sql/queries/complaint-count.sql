SELECT count(*) FROM audit WHERE submission = ?1 AND actor = ?2 AND action = 'report'
