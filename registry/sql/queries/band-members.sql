-- The oldest few are enough to find a family, however large it has grown.
WITH members AS MATERIALIZED (SELECT submission AS number FROM bands WHERE band = ?1 ORDER BY submission LIMIT 24)
SELECT s.* FROM members JOIN submission_summaries s USING (number) WHERE (s.owner, s.slug) <> (?2, ?3)
