fuzz_targets = declare_dependency(
  sources: [
    files('budget.c', 'claude.c', 'engine.c', 'fuzz.c', 'git.c', 'hooks.c', 'keeper.c'),
    files('integrate.c', 'network.c', 'plugins.c', 'programs.c', 'text.c', 'typed.c'),
    # What is fuzzed and lies outside the engine.
    files('../../src/cli/budget/integrate.c'),
    files('../../src/cli/plugins/wrap-guard.c', '../../src/cli/plugins/wrap-hook.c'),
    files('../../src/keeper/buffer.c', '../../src/keeper/clients.c'),
    files('../../src/keeper/output.c', '../../src/keeper/program.c'),
    files('../../src/ui/text/markdown.c'),
    modules['compare'][0],
    modules['unpack'][0],
  ],
  dependencies: [engine_dep, dependency('pango'), modules['compare'][1], modules['unpack'][1]],
  # The targets stand in for all that would start a program or reach the network.
  link_args: [
    '-Wl,--wrap=rt_run,--wrap=rt_kept_start,--wrap=rt_environment_find_program',
    '-Wl,--wrap=rt_web_send,--wrap=rt_oauth_send,--wrap=g_bus_get_sync',
    '-Wl,--wrap=rt_codework_find_node,--wrap=rt_codework_find_file',
    '-Wl,--wrap=rt_module_gather,--wrap=rt_agent_dup_log_path',
  ],
)

test(
  'fuzz-seeds',
  executable(
    'replay',
    'replay.c',
    c_args: '-DSEEDS="@0@"'.format(meson.current_source_dir() / 'seeds'),
    dependencies: fuzz_targets,
  ),
)

# Compiled in every build, though only clang can link it.
fuzzer_entry = static_library('entry', 'fuzzer.c', dependencies: common_dep)
if get_option('fuzzer')
  executable('fuzzer', link_whole: fuzzer_entry, link_args: '-fsanitize=fuzzer', dependencies: fuzz_targets)
endif
