analyzer_sources = files(
  'analysis.c',
  'constants.c',
  'finding.c',
  'flow/branches.c',
  'flow/cycles.c',
  'flow/dataflow.c',
  'flow/edges.c',
  'flow/forcing.c',
  'flow/graph.c',
  'flow/guesses.c',
  'flow/loops.c',
  'flow/unseen.c',
  'flow/variables.c',
  'likeness.c',
  'lint.c',
  'rules/catalog.c',
  'rules/for_self_bound.c',
  'rules/foreign_names.c',
  'rules/goto_chain.c',
  'rules/invalid.c',
  'rules/loading.c',
  'rules/loop_pairing.c',
  'rules/no_exit.c',
  'rules/pasted.c',
  'rules/redim.c',
  'rules/repairs.c',
  'rules/returns.c',
  'rules/similar.c',
  'rules/spellings.c',
  'rules/stack_leak.c',
  'rules/subscript.c',
  'rules/swallowed.c',
  'rules/types.c',
  'rules/undefined_line.c',
  'rules/uninitialized.c',
  'rules/unreachable.c',
  'rules/unused.c',
)
subdir('collections')
subdir('fixes')
subdir('portability')
subdir('search')

analyzer_deps = [interp_dep, dependency('json-glib-1.0', include_type: 'system')]
analyzer_dep = declare_dependency(
  link_with: static_library('analyzer', analyzer_sources, dependencies: analyzer_deps),
  dependencies: analyzer_deps,
)
