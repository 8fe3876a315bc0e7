cli_sources += files(
  'batch.c',
  'file.c',
  'folders.c',
  'format_diff.c',
  'format_html.c',
  'format_json.c',
  'format_sarif.c',
  'format_text.c',
  'inputs.c',
  'lint.c',
  'options.c',
  'phrases.c',
)
cli_deps += [analyzer_dep, dependency('json-glib-1.0', include_type: 'system')]
