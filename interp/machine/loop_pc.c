#define LOOP loop_pc
#define SYSTEM NUMBERS_PC
#include "interp/machine/loop_body.h"
