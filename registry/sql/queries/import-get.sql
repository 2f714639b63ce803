SELECT coalesce(i.submission, r.json) FROM imports i LEFT JOIN reports r ON r.hash = i.report WHERE i.key = ?1
