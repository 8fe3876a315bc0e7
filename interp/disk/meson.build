interp_sources += files('disk.c', 'entry.c', 'names.c', 'shelf.c', 'source.c')
