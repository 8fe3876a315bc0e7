foreach name : ['piped', 'terminal']
  program = executable(name, name + '.c', dependencies: cli_deps)
  suite += {'name': 'app/run/' + name, 'program': program, 'args': [typein.full_path()]}
endforeach
