#define LOOP loop_9digit
#define SYSTEM NUMBERS_9DIGIT
#include "interp/machine/loop_body.h"
