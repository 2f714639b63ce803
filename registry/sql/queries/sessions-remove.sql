-- That one, those that have ended, and all but the newest 20 of the token ?2.
DELETE FROM sessions WHERE hash = ?1 OR ends <= unixepoch()
    OR hash IN (SELECT hash FROM sessions WHERE token = ?2 ORDER BY ends DESC LIMIT -1 OFFSET 20)
