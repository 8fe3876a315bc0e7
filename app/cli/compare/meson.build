cli_sources += files(
  'compare.c',
  'groups.c',
  'port.c',
  'port_match.c',
  'port_process.c',
  'port_tests.c',
  'print_json.c',
  'print_text.c',
  'related.c',
  'trial.c',
)
