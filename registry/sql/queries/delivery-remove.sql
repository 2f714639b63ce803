DELETE FROM deliveries WHERE number = ?1
