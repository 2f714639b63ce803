- id: skillvet
  name: skillvet
  description: Scans every skill in the repository. Needs skillvet on PATH.
  entry: skillvet scan .
  language: system
  pass_filenames: false
