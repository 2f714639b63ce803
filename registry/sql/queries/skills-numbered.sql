-- ?2 is a JSON array.
SELECT s.* FROM json_each(?2) j CROSS JOIN skills s ON s.number = j.value WHERE (alias IS NULL OR ?1 IS NULL OR keeper = ?1)
