// Random programs that are valid in every dialect, and dense with jumps, loops, subroutines and tests.
#pragma once

#include <glib.h>

char *generate_program(GRand *random);
