# What more than one front end uses.
common_sources = files('common/field.c')

cli_sources = common_sources + files(
  'cli/command.c',
  'cli/explain.c',
  'cli/list.c',
  'cli/main.c',
)
cli_deps = [interp_dep]
subdir('cli/compare')
subdir('cli/lint')
subdir('cli/run')

typein = executable('typein', cli_sources,
  c_args: '-DTYPEIN_VERSION="@0@"'.format(meson.project_version()),
  dependencies: cli_deps,
  install: true,
)
