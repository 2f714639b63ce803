INSERT INTO bands (band, submission) SELECT ?1, number FROM submissions WHERE id = ?2
