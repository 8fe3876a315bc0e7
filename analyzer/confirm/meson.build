analyzer_sources += files('confirm.c', 'faults.c')
