#!/usr/bin/env python3
"""Prints the number of words in each file."""

import sys

for path in sys.argv[1:]:
    with open(path, encoding="utf-8", errors="replace") as file:
        print(len(file.read().split()), path)
