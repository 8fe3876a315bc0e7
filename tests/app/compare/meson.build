suite += {
  'name': 'app/compare',
  'program': executable('test_compare', 'test_compare.c', '../shell.c', c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}

suite += {
  'name': 'app/compare/port',
  'program': executable('test_port_check', 'test_port_check.c', '../shell.c', c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}

suite += {
  'name': 'app/compare/game-script',
  'program': executable('test_game_script', 'test_game_script.c', '../../../app/common/game_script.c', dependencies: cli_deps),
}

if has_gui
  suite += {
    'name': 'app/compare/lockstep-run',
    'program': executable('test_lockstep_run', 'test_lockstep_run.c', dependencies: gui_core_dep),
  }
endif
