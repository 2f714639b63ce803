UPDATE uploads SET used = ?3, expires = unixepoch() + ?2 WHERE ticket = ?1
