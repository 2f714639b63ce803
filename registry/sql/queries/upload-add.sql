INSERT INTO uploads (ticket, user, sha256, size, expires) VALUES (?1, ?2, ?3, ?4, unixepoch() + ?5)
