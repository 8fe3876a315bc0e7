analyzer_sources += files('references.c', 'routines.c')
