-- A NULL ?2 lets it wait again.
UPDATE jobs SET lease_ends = unixepoch() + ?2, deaths = deaths + ?3 WHERE submission = ?1
