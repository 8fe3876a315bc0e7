cli_sources += files(
  'actions.c',
  'channel.c',
  'diagnostics.c',
  'document.c',
  'guard.c',
  'hover.c',
  'lsp.c',
  'navigation.c',
  'outline.c',
  'protocol.c',
  'rename.c',
  'server.c',
  'text_map.c',
  'tokens.c',
)
cli_deps += [
  dependency('jsonrpc-glib-1.0', include_type: 'system'),
  dependency('gio-unix-2.0', include_type: 'system'),
]
