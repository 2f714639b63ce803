SELECT count(*) FROM (SELECT DISTINCT owner, slug FROM submissions WHERE family = ?1 AND (owner, slug) <> (?2, ?3))
