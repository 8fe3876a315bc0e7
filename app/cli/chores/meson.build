cli_sources += files('chore.c', 'convert.c', 'graph.c', 'renumber.c', 'xref.c', 'xref_json.c')
