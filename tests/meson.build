# Each folder appends {'name', 'program', 'args'} entries to `suite`.
suite = []
source_root_define = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
subdir('grammars')
subdir('interp')
subdir('analyzer')
subdir('app')
subdir('fuzz')
