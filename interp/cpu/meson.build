cpu_sources = files(
  'cpu.c',
  'm6502.c',
  'm6803.c',
  'm6809.c',
  'z80.c',
  'z80_disassembler.c',
)

cpu_dep = declare_dependency(
  link_with: static_library('cpu', cpu_sources, include_directories: root, dependencies: glib),
  include_directories: root,
  dependencies: glib,
)
