interp_sources += files(
  'arguments.c',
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
