SELECT s.* FROM skill_words(?2) m CROSS JOIN skills s ON s.number = m.rowid
WHERE (alias IS NULL OR ?1 IS NULL OR keeper = ?1) ORDER BY m.rowid DESC LIMIT ?3
