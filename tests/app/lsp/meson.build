suite += {
  'name': 'app/lsp',
  'program': executable('test_lsp', 'test_lsp.c', '../shell.c', c_args: source_root_define, include_directories: root, dependencies: glib),
  'args': [typein.full_path()],
}
