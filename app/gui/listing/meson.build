gui_sources += files('basic_buffer.c', 'checksum_gutter.c', 'document.c', 'gutter.c',
  'listing_view.c', 'search_bar.c', 'typing_aids.c')
