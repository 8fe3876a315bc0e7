interp_sources += files('eight_bit.c', 'formula.c', 'maths.c', 'pc.c', 'random.c')
