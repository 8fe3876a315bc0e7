#define LOOP loop_8k
#define SYSTEM NUMBERS_8K
#include "interp/machine/loop_body.h"
