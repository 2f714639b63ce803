DELETE FROM withdrawals WHERE name = ?1
