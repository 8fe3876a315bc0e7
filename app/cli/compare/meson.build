cli_sources += files(
  'compare.c',
  'print_changes.c',
  'print_json.c',
  'print_runs.c',
  'print_screens.c',
  'related.c',
  'replay.c',
  'trial.c',
)
