- id: ratchet
  name: ratchet
  description: Refuses a commit that is over the size budget. Needs ratchet in PATH.
  entry: ratchet check --staged
  language: system
  always_run: true
  pass_filenames: false
