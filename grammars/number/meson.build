grammars_sources += files()
