foreach topic : ['convert', 'print', 'read', 'single', 'wide']
  suite += {
    'name': 'number-' + topic,
    'program': executable('test-number-' + topic, 'test_' + topic + '.c', dependencies: grammars_dep),
    'args': [],
  }
endforeach
