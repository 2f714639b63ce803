-- Those with the same first letter as ?1 that start with it, or are about as long. NULL if it is a word itself.
SELECT group_concat(word, ' ') FROM search_words
WHERE NOT EXISTS (SELECT 1 FROM search_words WHERE word = ?1) AND word > substr(?1, 1, 1) AND word < char(unicode(?1) + 1)
  AND (abs(length(word) - length(?1)) <= 2 OR substr(word, 1, length(?1)) = ?1)
