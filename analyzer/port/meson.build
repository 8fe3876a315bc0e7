analyzer_sources += files(
  'console.c',
  'control.c',
  'expressions.c',
  'helpers.c',
  'port.c',
  'refusals.c',
  'statements.c',
  'symbols.c',
  'types.c',
)
analyzer_sources += import('gnome').compile_resources('port-resources', 'port.gresource.xml', c_name: 'port')[0]
