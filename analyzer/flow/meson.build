analyzer_sources += files(
  'absent.c',
  'addresses.c',
  'dataflow.c',
  'graph.c',
  'live_ranges.c',
  'loops.c',
  'paths.c',
  'printed_commands.c',
  'references.c',
  'variables.c',
)
