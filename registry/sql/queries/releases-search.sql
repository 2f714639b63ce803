-- Skills with a release that matches, best first. A word in the name counts for more than one in the description.
WITH matches AS MATERIALIZED (
    SELECT rowid, bm25(release_words, 5.0, 1.0) AS score FROM release_words WHERE release_words MATCH ?1)
SELECT r.owner, r.slug
FROM matches m JOIN live_releases r ON r.number = m.rowid
GROUP BY r.owner, r.slug
ORDER BY min(m.score), r.slug, r.owner
LIMIT 50
