analyzer_sources += files('fractions.c', 'portability.c', 'reading.c', 'spacing.c', 'traits.c')
