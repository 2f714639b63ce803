SELECT count(*) FROM submissions WHERE queue = ?1
  AND (?2 IS NULL OR instr(labels, ?2)) AND (?3 IS NULL OR instr(labels, ?3)) AND (?4 IS NULL OR instr(labels, ?4))
  AND (?5 IS NULL OR instr(labels, ?5)) AND (?6 IS NULL OR instr(labels, ?6))
