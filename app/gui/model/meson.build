gui_core_sources += files(
  'array_plane.c',
  'draft.c',
  'immediate.c',
  'annotation_store.c',
  'listing_state.c',
  'source_file.c',
  'state_file.c',
  'typing.c',
  'wording.c',
)

gui_core_sources += files('stack_facts.c')
