SELECT * FROM release_summaries
WHERE submission IN (SELECT id FROM submissions WHERE queue IN ('revoked', 'in-review') AND state <> 'published')
  AND alias IS NULL
ORDER BY number DESC LIMIT ?1
