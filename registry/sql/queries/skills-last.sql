SELECT max(number) FROM skills
