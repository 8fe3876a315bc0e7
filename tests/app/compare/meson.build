suite += {
  'name': 'app/compare',
  'program': executable('test_compare', 'test_compare.c', '../shell.c', c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}
