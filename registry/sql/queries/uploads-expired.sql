SELECT ticket FROM uploads WHERE expires < unixepoch() LIMIT 1000
