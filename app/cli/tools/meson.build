cli_sources += files(
  'edits.c',
  'port.c',
  'tool.c',
  'views.c',
)
