suite += {
  'name': 'app/cli',
  'program': executable('test_cli', 'test_cli.c', 'shell.c', c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}
suite += {
  'name': 'app/debug',
  'program': executable('test_debug', 'test_debug.c', 'shell.c', c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}
suite += {
  'name': 'app/tools',
  'program': executable('test_tool_commands', 'tools.c', 'shell.c', c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}
suite += {
  'name': 'app/help',
  'program': executable('test_help', 'test_help.c', 'shell.c', '../../app/common/help.c', '../../app/common/lint_result.c',
    c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}
suite += {
  'name': 'app/port',
  'program': executable('test_port', 'test_port.c', 'shell.c', c_args: [source_root_define, python_define], dependencies: cli_deps),
  'args': [typein.full_path()],
}
subdir('lint')
subdir('run')
subdir('compare')
if has_gui
  subdir('gui')
endif
subdir('lsp')
