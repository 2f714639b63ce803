-- Even an empty file takes a block.
SELECT sum(size + 4096) FROM uploads WHERE expires >= unixepoch() AND user = ?1
