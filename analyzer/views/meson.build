analyzer_sources += files(
  'dot.c',
  'notes.c',
  'observations.c',
  'routines.c',
  'save.c',
  'user_names.c',
  'value_facts.c',
  'xref.c',
)
