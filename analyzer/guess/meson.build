analyzer_sources += files(
  'corrections.c',
  'guess.c',
  'habits.c',
  'lost_lines.c',
  'nominate.c',
  'numbering.c',
  'oddities.c',
  'symptoms.c',
  'wording.c',
)
