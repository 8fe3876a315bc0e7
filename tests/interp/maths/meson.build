foreach topic : ['functions', 'random']
  suite += {
    'name': 'maths-' + topic,
    'program': executable('test-maths-' + topic, 'test_' + topic + '.c', dependencies: interp_dep),
    'args': [],
  }
endforeach
