python_define = '-DPYTHON="@0@"'.format(find_program('python3').full_path())
foreach name : ['structure', 'python']
  suite += {
    'name': 'analyzer/port/' + name,
    'program': executable('test_port_' + name, 'test_' + name + '.c', 'tangle.c',
      c_args: [source_root_define, python_define], dependencies: analyzer_dep),
  }
endforeach
