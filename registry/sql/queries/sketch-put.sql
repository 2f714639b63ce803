UPDATE submissions SET sketch = ?2, family = ?3 WHERE id = ?1
