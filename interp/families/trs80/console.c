// PRINT and LPRINT, which go by the ROM's own count of the column, and INPUT.
#include "interp/families/trs80/state.h"

enum {
    ZONE = 16,
    TAB_MASK = 127,
    PRINTER_LINE = 132,
    PRINTER_LAST_ZONE = 112,
    NUMBER_WORK = 15,
};

static bool is_on_file(const Call *call) {
    return call->site->statement->print.file != NULL;
}

static bool is_on_printer(const Call *call) {
    return call->site->statement->keyword == KW_LPRINT;
}

static int column_of(const Call *call) {
    return is_on_printer(call) ? call->machine->printer.column : devices_of(call->machine)->column;
}

static bool is_on_own_driver(const Call *call) {
    return is_on_printer(call) && trs80_has_own_printer_driver(call->machine);
}

static BasicError print_newline(Call *call) {
    if (is_on_own_driver(call))
        return trs80_call_printer_driver(call, text_of("\r"));
    print_text(call, text_of("\r"));
    Devices *devices = devices_of(call->machine);
    if (is_on_printer(call) && ++devices->printed_lines == memory_inspect(call->machine, TRS80_PAGE_LENGTH))
        devices->printed_lines = 0;
    return call->error;
}

static BasicError print_blanks(Call *call, int count) {
    char blanks[TAB_MASK];
    if (count > 0)
        print_text(call, (Text){memset(blanks, ' ', count), count});
    return call->error;
}

static BasicError print_value(Call *call) {
    if (is_on_own_driver(call) && is_text(call, 0))
        return trs80_call_printer_driver(call, take_text(call, 0));
    if (is_on_file(call) || is_text(call, 0))
        return run_print_value(call);
    char digits[NUMBER_TEXT_SIZE + 1];
    number_print(call_system(call), take_number(call, 0), digits);
    Text text = {digits, g_strlcat(digits, " ", sizeof digits)};
    if (is_on_own_driver(call))
        return trs80_call_printer_driver(call, text);
    int width = is_on_printer(call) ? PRINTER_LINE : memory_inspect(call->machine, TRS80_LINE_WIDTH);
    if (column_of(call) + (int)text.length > width)
        print_newline(call);
    print_text(call, text);
    machine_advance(call->machine, NUMBER_WORK);
    return call->error;
}

static BasicError print_comma(Call *call) {
    if (is_on_file(call) && call->machine->channels.selected == TAPE_CHANNEL) {
        print_text(call, text_of(","));
        return call->error;
    }
    if (is_on_file(call))
        return run_print_comma(call);
    int last_zone = is_on_printer(call) ? PRINTER_LAST_ZONE : memory_inspect(call->machine, TRS80_LAST_ZONE);
    return column_of(call) >= last_zone ? print_newline(call)
                                        : print_blanks(call, ZONE - column_of(call) % ZONE);
}

static BasicError print_tab(Call *call) {
    if (is_on_file(call))
        return run_print_tab(call);
    int column = take_byte(call, 0) & TAB_MASK;
    return call->error ?: print_blanks(call, column - column_of(call));
}

// Taking an answer leaves the cursor off.
static BasicError input_item(Call *call) {
    if (call->machine->answer.is_fresh)
        trs80_display(call->machine->hardware, CODE_CURSOR_OFF);
    return run_input_item(call);
}

const Console trs80_console = {
    .select_file = trs80_select_file,
    .print_value = print_value,
    .print_tab = print_tab,
    .print_spaces = run_print_spaces,
    .print_comma = print_comma,
    .print_newline = print_newline,
    .input_prompt = run_input_prompt,
    .input_item = input_item,
    .file_item = run_file_item,
    .input_finish = run_input_finish,
};
