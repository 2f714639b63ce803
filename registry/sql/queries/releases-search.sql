-- Skills with a release that matches, best first. A word in the name counts for more than one in the description.
-- Scoring is what costs, so a word that is nearly everywhere has only its newest matches of each kind scored.
WITH matches AS MATERIALIZED (
    SELECT * FROM (SELECT rowid, bm25(release_words, 5.0, 1.0) - 1000 AS score FROM release_words
                   WHERE release_words MATCH 'name : (' || ?1 || ')' ORDER BY rowid DESC LIMIT 1500)
    UNION ALL
    SELECT * FROM (SELECT rowid, bm25(release_words, 5.0, 1.0) FROM release_words
                   WHERE release_words MATCH ?1 ORDER BY rowid DESC LIMIT 1500))
SELECT r.owner, r.slug
FROM matches m JOIN releases r ON r.number = m.rowid
GROUP BY r.owner, r.slug
ORDER BY min(m.score), r.slug, r.owner
LIMIT 50
