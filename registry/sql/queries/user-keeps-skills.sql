-- No row unless the name was a user's.
SELECT EXISTS (SELECT 1 FROM submissions WHERE ?1 IN (keeper, submitter)) OR EXISTS (SELECT 1 FROM followers WHERE user = ?1)
FROM users WHERE name = ?1
