SELECT report FROM submissions WHERE id = ?1 AND queue <> state AND recheck IS NOT NULL
