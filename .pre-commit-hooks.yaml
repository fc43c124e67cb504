- id: derivations
  name: check derivations
  description: Fails unless every step in derivations/ is proved.
  language: python
  entry: derivation-checker --quiet
  # The whole folder, since a change to a lemma can break a file that did not change.
  args: [derivations]
  pass_filenames: false
  types: [python]
