DELETE FROM uploads WHERE ticket = ?1
