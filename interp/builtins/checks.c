// The checks of dialect/forms.h, which a machine makes of each argument before it reads on.
#include "interp/builtins/checks.h"

#include <math.h>

#include "grammars/dialect/forms.h"
#include "interp/builtins/files/files.h"

BasicError require_graphics(Call *call) {
    if (hardware_screen(call->machine->hardware).is_graphics)
        return ERR_NONE;
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "SCREEN 0 has no graphics");
}

static BasicError check_size(Call *call, double lowest, double highest) {
    double value = take_single(call, 0);
    if (call->error || (value >= lowest && value <= highest))
        return call->error;
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "that is out of range");
}

static BasicError check_file(Call *call, FileMode modes, BasicError if_closed) {
    Channel *channel = NULL;
    return take_channel(call, 0, modes, if_closed, &channel);
}

static BasicError check_existing_name(Call *call) {
    const DiskEntry *file = NULL;
    TRY(take_file(call, 0, NULL, &file));
    return check_not_open(call, &file->path);
}

static BasicError check_function(Call *call) {
    if (call->machine->workspace.slots[call->site->arguments[0].slot].definition)
        return ERR_NONE;
    return call_fail(call, ERR_UNDEFINED_FUNCTION, "no DEF for this function has run");
}

BasicError run_require_array(Call *call) {
    if (call->machine->workspace.slots[call->site->detail].array)
        return ERR_NONE;
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "there is no such array");
}

// An integer's range is in the two arguments after it.
BasicError run_check(Call *call) {
    FileMode mode = MODE_CLOSED;
    switch ((CheckKind)call->site->detail) {
    case CHECK_GRAPHICS: return require_graphics(call);
    case CHECK_GOSUB: return stack_find_gosub(&call->machine->stack) ? ERR_NONE : ERR_RETURN_WITHOUT_GOSUB;
    case CHECK_HANDLER: return require_handler(call);
    case CHECK_NUMBER: take_single(call, 0); break;
    case CHECK_INTEGER: take_ranged(call, 0, take_integer(call, 1), take_integer(call, 2)); break;
    case CHECK_BYTE: take_byte(call, 0); break;
    case CHECK_ADDRESS: take_word(call, 0); break;
    case CHECK_RADIUS: return check_size(call, 0, INFINITY);
    case CHECK_ANGLE: return check_size(call, -6.283186, 6.283186);
    case CHECK_TICKS: return check_size(call, -G_MAXUINT16, G_MAXUINT16);
    case CHECK_TILE:
        if (is_text(call, 0))
            return take_text(call, 0).length ? ERR_NONE : ERR_ILLEGAL_FUNCTION_CALL;
        take_byte(call, 0);
        break;
    case CHECK_ONLY_NUMBER: return is_text(call, 0) ? ERR_ILLEGAL_FUNCTION_CALL : ERR_NONE;
    case CHECK_ONLY_STRING: return is_text(call, 0) ? ERR_NONE : ERR_ILLEGAL_FUNCTION_CALL;
    case CHECK_MODE: return take_mode(call, 0, &mode);
    case CHECK_FILE: return check_file(call, MODES_ALL, ERR_BAD_FILE_NUMBER);
    case CHECK_INPUT_FILE: return check_file(call, MODES_READ, ERR_BAD_FILE_NUMBER);
    case CHECK_OUTPUT_FILE: return check_file(call, MODES_WRITE, ERR_BAD_FILE_NUMBER);
    case CHECK_RANDOM_FILE: return check_file(call, MODE_RANDOM, ERR_BAD_FILE_NUMBER);
    case CHECK_RECORD_FILE: return check_file(call, MODE_RANDOM, ERR_BAD_FILE_MODE);
    case CHECK_READ_FILE: return check_file(call, MODES_READ, ERR_BAD_FILE_MODE);
    case CHECK_EXISTING_NAME: return check_existing_name(call);
    case CHECK_FUNCTION: return check_function(call);
    default: break;
    }
    return call->error;
}
