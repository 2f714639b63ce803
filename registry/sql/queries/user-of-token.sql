SELECT u.name, role, tier, requests FROM users u JOIN tiers t ON t.name = tier WHERE token = ?1
