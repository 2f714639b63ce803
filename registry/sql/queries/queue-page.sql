-- ?2 to ?6 are labels that it must have, or NULL. The inner query reads only the index.
WITH page AS MATERIALIZED (
SELECT number FROM submissions WHERE queue = ?1
  AND (?2 IS NULL OR instr(labels, ?2)) AND (?3 IS NULL OR instr(labels, ?3)) AND (?4 IS NULL OR instr(labels, ?4))
  AND (?5 IS NULL OR instr(labels, ?5)) AND (?6 IS NULL OR instr(labels, ?6))
ORDER BY priority, number LIMIT ?7)
SELECT s.* FROM page JOIN submission_summaries s USING (number) ORDER BY s.priority, s.number
