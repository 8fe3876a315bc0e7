interp_sources += files()
