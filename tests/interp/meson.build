subdir('maths')
subdir('devices')
subdir('machine')
