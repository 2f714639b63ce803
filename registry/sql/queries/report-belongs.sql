SELECT 1 FROM submissions WHERE id = ?1 AND ?2 IN (report, recheck)
UNION SELECT 1 FROM earlier_reports WHERE submission = ?1 AND report = ?2
