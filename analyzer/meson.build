analyzer_sources = []
subdir('core')
subdir('flow')
subdir('ranges')
subdir('rules')
subdir('edit')
subdir('guess')
subdir('lint')
subdir('views')
subdir('structure')
subdir('port')
subdir('search')
subdir('compare')

analyzer_deps = [interp_dep, dependency('json-glib-1.0', include_type: 'system')]
analyzer_dep = declare_dependency(
  link_with: static_library('analyzer', analyzer_sources, c_pch: core_pch, dependencies: analyzer_deps),
  dependencies: analyzer_deps,
)
