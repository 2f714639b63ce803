-- It rests for ?3 seconds.
UPDATE webhooks SET failure = ?2, next_try = unixepoch() + ?3 WHERE name = ?1
