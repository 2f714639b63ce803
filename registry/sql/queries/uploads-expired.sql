-- One that expires further off than any is kept for, ?1, was made while the clock was ahead.
SELECT ticket FROM uploads WHERE expires NOT BETWEEN unixepoch() AND unixepoch() + ?1 + 60 LIMIT 1000
