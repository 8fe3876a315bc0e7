interp_sources = []
subdir('maths')
subdir('devices')

interp_dep = declare_dependency(
  link_with: static_library('interp', interp_sources, dependencies: grammars_dep),
  dependencies: grammars_dep,
)
