suite += {
  'name': 'data',
  'program': executable('test_installation', 'test_installation.c', '../app/shell.c',
    c_args: [source_root_define, '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())],
    include_directories: root,
    dependencies: glib,
  ),
  'args': [typein.full_path()],
}
