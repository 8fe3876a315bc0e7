// The checks of dialect/forms.h, and those that routines share with them.
#pragma once

#include "interp/builtins/call.h"

// The detail is the CheckKind.
Routine run_check;

BasicError require_graphics(Call *call);

// errors.c. Fails, and turns ON ERROR off, unless an error is being handled.
BasicError require_handler(Call *call);

// The site's detail is the array's slot.
Routine run_require_array;
