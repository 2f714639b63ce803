SELECT * FROM tiers WHERE name = coalesce(?1, name) ORDER BY name
