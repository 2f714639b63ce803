SELECT * FROM upstreams ORDER BY name
