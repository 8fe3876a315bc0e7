analyzer_sources += files(
  'confirm.c',
  'games.c',
  'generator.c',
  'output_diff.c',
  'search.c',
  'state.c',
  'witness.c',
)
