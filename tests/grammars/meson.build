subdir('number')

foreach name : ['checksums', 'coco', 'commodore', 'foreign', 'grammar', 'listing', 'parse', 'trs80']
  suite += {
    'name': 'grammars/' + name,
    'program': executable('test_' + name, 'test_' + name + '.c', c_args: source_root_define, dependencies: grammars_dep),
  }
endforeach
