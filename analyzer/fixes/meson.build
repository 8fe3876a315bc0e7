analyzer_sources += files('diff.c', 'edits.c', 'mend.c', 'rename.c', 'replace_file.c', 'rewrite.c')
