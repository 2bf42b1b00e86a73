engine_deps += dependency('libgit2', version: '>= 1.5')
engine_sources += files('text-diff.c')
