-- What failed to be vetted is tried again.
SELECT coalesce(i.submission, r.json) FROM imports i
LEFT JOIN reports r ON r.hash = i.report LEFT JOIN submissions s ON s.id = i.submission
WHERE i.key = ?1 AND s.state IS NOT 'failed'
