suite += {
  'name': 'analyzer/search',
  'program': executable('test_search', 'test_search.c', dependencies: analyzer_dep),
}
