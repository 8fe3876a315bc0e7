gui_core_sources += files('notebook.c')
chore_widget_sources = files('graph_pane.c', 'xref_window.c')
