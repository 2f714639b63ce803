SELECT queue, count(*) AS count FROM submissions GROUP BY queue
