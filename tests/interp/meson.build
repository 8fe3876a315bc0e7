subdir('maths')
subdir('devices')
