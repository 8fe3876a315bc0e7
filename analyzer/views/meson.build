analyzer_sources += files(
  'dot.c',
  'notes.c',
  'routines.c',
  'save.c',
  'user_names.c',
  'xref.c',
)
