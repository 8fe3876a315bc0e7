interp_sources += files(
  'arguments.c',
  'cassette.c',
  'common.c',
  'fields.c',
  'folders.c',
  'images.c',
  'open.c',
  'programs.c',
  'reading.c',
  'records.c',
  'sharing.c',
  'writing.c',
)
