INSERT INTO release_words (rowid, name, description)
SELECT number, owner || ' ' || slug, description FROM live_releases WHERE submission = ?1
