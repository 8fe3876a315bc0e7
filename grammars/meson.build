grammars_sources = files(
  'ast/arena.c',
  'dialect/builtins.c',
  'dialect/charset.c',
  'dialect/dialect.c',
  'dialect/errors.c',
  'dialect/lexicon.c',
  'dialect/mc10.c',
  'dialect/ms8k.c',
  'dialect/pc.c',
)
subdir('number')

grammars_dep = declare_dependency(
  link_with: static_library('grammars', grammars_sources, include_directories: root, dependencies: [glib, libm]),
  include_directories: root,
  dependencies: [glib, libm],
)
