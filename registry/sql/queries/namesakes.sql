SELECT DISTINCT owner FROM submissions
WHERE slug = ?1 AND owner <> ?2 AND state IN ('published', 'in-review')
LIMIT 5
