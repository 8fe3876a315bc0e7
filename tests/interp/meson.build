subdir('maths')
subdir('devices')
subdir('machine')
subdir('debug')
