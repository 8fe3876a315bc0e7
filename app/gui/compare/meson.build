gui_core_sources += files('duet_run.c', 'study.c', 'wording.c')
compare_widget_sources = files('aligned_view.c', 'compare_window.c', 'duet_pane.c', 'listings_pane.c')
