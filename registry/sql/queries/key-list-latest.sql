SELECT envelope FROM key_lists ORDER BY serial DESC LIMIT 1
