analyzer_sources += files(
  'effects.c',
  'evaluate.c',
  'facts.c',
  'filters.c',
  'partial.c',
  'range.c',
  'refine.c',
  'solver.c',
)
