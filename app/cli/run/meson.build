cli_sources += files('outputs.c', 'run.c', 'screen.c', 'session.c', 'sketch.c', 'summary.c', 'terminal.c', 'trace.c')
cli_deps += [
  dependency('libpng', include_type: 'system'), # cairo would load X11 and fonts at every start
  dependency('json-glib-1.0', include_type: 'system'),
  dependency('libedit', include_type: 'system'),
]
