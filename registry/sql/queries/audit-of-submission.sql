SELECT time, actor, action, reason FROM audit WHERE submission = ?1 ORDER BY number
