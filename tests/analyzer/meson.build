foreach name : ['edit', 'confirm', 'fixes', 'guesses', 'limits', 'memory', 'portability', 'rules', 'samples']
  suite += {
    'name': 'analyzer/' + name,
    'program': executable('test_' + name, 'test_' + name + '.c', c_args: source_root_define, dependencies: analyzer_dep),
  }
endforeach
subdir('search')
subdir('compare')
subdir('port')

suite += {
  'name': 'analyzer/soundness',
  'program': executable('test_soundness', 'test_soundness.c', 'generator.c', c_args: source_root_define, dependencies: analyzer_dep),
}

suite += {
  'name': 'analyzer/facts',
  'program': executable('test_facts', 'test_facts.c', 'generator.c', c_args: source_root_define, dependencies: analyzer_dep),
}
