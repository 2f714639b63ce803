SELECT *, (SELECT count(*) FROM deliveries WHERE webhook = w.name) AS waiting FROM webhooks w ORDER BY name
