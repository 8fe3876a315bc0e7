cli_sources = files(
  'cli/command.c',
  'cli/explain.c',
  'cli/list.c',
  'cli/main.c',
)
cli_deps = [interp_dep]
subdir('cli/lint')
subdir('cli/run')

typein = executable('typein', cli_sources,
  c_args: '-DTYPEIN_VERSION="@0@"'.format(meson.project_version()),
  dependencies: cli_deps,
  install: true,
)
