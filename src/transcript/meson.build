modules += {'compare': [files('text-compare.c'), dependency('libgit2', version: '>= 1.5')]}
engine_sources += files(
  'completion.c',
  'decode-messages.c',
  'decode.c',
  'draft.c',
  'entry.c',
  'excerpt.c',
  'log-file.c',
  'replay.c',
  'skim.c',
  'text-diff.c',
  'todos.c',
  'transcript.c',
)
