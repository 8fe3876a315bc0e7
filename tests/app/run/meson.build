foreach name : ['piped', 'terminal']
  program = executable(name, name + '.c', dependencies: cli_deps)
  suite += {'name': 'app/run/' + name, 'program': program, 'args': [typein.full_path()]}
endforeach
suite += {
  'name': 'app/run/disk',
  'program': executable('test_disk', 'disk.c', '../shell.c', c_args: source_root_define, dependencies: cli_deps),
  'args': [typein.full_path()],
}
