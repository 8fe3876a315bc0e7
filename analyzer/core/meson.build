analyzer_sources += files(
  'catalog.c',
  'constants.c',
  'cost.c',
  'failures.c',
  'finding.c',
  'likeness.c',
  'memory_use.c',
  'ranking.c',
)
