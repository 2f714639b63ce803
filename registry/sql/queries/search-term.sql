-- The numbers of the newest ?2 skills that have a term, with spaces between them.
SELECT group_concat(rowid, ' ') FROM (SELECT rowid FROM skill_terms(?1) ORDER BY rowid DESC LIMIT ?2)
