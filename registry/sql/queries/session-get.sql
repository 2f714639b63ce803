SELECT token FROM sessions WHERE hash = ?1 AND ends > unixepoch()
