# What more than one front end uses.
drive_sources = files('drive.c', 'file_store.c', 'host_folder.c')
common_sources = drive_sources + files(
  'compare_words.c',
  'editor_text.c',
  'game_script.c',
  'help.c',
  'layout.c',
  'lint_result.c',
  'live_run.c',
  'log_text.c',
  'reader_facts.c',
  'run_words.c',
)
common_sources += files('html_report.c')
