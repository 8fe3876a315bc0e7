analyzer_sources += files('file.c', 'follow.c', 'notes.c')
