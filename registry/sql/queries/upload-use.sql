UPDATE uploads SET used = 1, expires = unixepoch() + ?2 WHERE ticket = ?1 AND NOT used
