SELECT a.*, s.owner || '/' || s.slug || '@' || s.version AS skill
FROM audit a LEFT JOIN submissions s ON s.id = a.submission WHERE a.number > ?1 ORDER BY a.number LIMIT ?2
