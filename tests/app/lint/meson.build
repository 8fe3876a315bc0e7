foreach name : ['checksums', 'collections', 'confirm', 'containers', 'copies', 'fixes', 'formats', 'libraries']
  suite += {
    'name': 'app/lint/' + name,
    'program': executable('test_lint_' + name, name + '.c', '../shell.c', c_args: source_root_define, dependencies: cli_deps),
    'args': [typein.full_path()],
  }
endforeach
