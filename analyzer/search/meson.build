analyzer_sources += files(
  'clues.c',
  'coverage.c',
  'party.c',
  'player.c',
  'search.c',
  'shorten.c',
  'sight.c',
  'witness.c',
)
