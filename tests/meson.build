# Each folder appends {'name', 'program', 'args'} entries to `suite`.
suite = []
subdir('grammars')
subdir('interp')
