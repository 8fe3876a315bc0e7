analyzer_sources += files('baseline.c', 'remarks.c', 'saved_text.c', 'settings.c')
