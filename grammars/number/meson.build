grammars_sources += files(
  'convert.c',
  'decimal.c',
  'number.c',
  'parts.c',
  'print.c',
  'read.c',
  'single.c',
  'stored.c',
  'wide.c',
)
