analyzer_sources += files(
  'blocks.c',
  'bodies.c',
  'export.c',
  'nesting.c',
  'open_loops.c',
  'rows.c',
  'structure.c',
  'usage.c',
)
