SELECT draft FROM submissions WHERE id = ?1
