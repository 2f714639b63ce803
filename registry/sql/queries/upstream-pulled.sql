UPDATE upstreams SET commit_id = ?2, pulled = ?3, is_whole = ?4 WHERE name = ?1 RETURNING 1
