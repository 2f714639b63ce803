INSERT OR REPLACE INTO head (one, size, edge, keys) VALUES (1, ?1, ?2, ?3)
