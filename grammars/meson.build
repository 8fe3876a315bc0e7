grammars_sources = files('dialect/errors.c')
subdir('number')

grammars_dep = declare_dependency(
  link_with: static_library('grammars', grammars_sources, include_directories: root, dependencies: [glib, libm]),
  include_directories: root,
  dependencies: [glib, libm],
)
