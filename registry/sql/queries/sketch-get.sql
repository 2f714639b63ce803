SELECT sketch FROM submissions WHERE id = ?1
