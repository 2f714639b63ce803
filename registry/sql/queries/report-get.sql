SELECT json FROM reports WHERE hash = ?1
