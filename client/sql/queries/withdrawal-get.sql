SELECT entry, position FROM withdrawals WHERE name = ?1
