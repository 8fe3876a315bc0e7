foreach name : ['model', 'run', 'state'] + (pulse.found() ? ['speaker'] : [])
  suite += {
    'name': 'app/gui/' + name,
    'program': executable('test_' + name, 'test_@0@.c'.format(name), '../shell.c',
      c_args: source_root_define,
      dependencies: gui_core_dep,
    ),
  }
endforeach

driver = static_library('driver', 'driver.c', dependencies: gui_deps)
foreach name : ['editing', 'debugging', 'tools', 'saving', 'drafts', 'layout', 'viewers', 'live_edit', 'structure', 'typing']
  suite += {
    'name': 'app/gui/' + name,
    'program': executable('test_' + name, 'test_@0@.c'.format(name),
      c_args: source_root_define,
      link_with: driver,
      dependencies: gui_dep,
    ),
    'args': name == 'drafts' ? [typein_gui.full_path()] : [],
  }
endforeach
