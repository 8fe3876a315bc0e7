// Assigning strings where string space is counted; see state/strings.h.
#include "interp/builtins/call.h"
#include "interp/builtins/routines.h"
#include "interp/state/strings.h"

static BasicError reserve(Call *call, guint length, guint held) {
    Machine *machine = call->machine;
    if (machine->is_direct || strings_reserve(machine, length, held))
        return ERR_NONE;
    machine->failure.explanation = g_strdup_printf(
        "the strings need %u bytes, and only %u are set aside; CLEAR n at the start sets aside more",
        machine->memory.string_bytes, machine->string_space);
    return ERR_OUT_OF_STRING_SPACE;
}

// The arguments are the temporaries in use, and last the one that has just been made.
BasicError run_reserve_string(Call *call) {
    guint held = 0, last = call->site->count - 1;
    for (guint i = 0; i < last; i++)
        held += take_text(call, i).length;
    return reserve(call, take_text(call, last).length, held);
}

// Its span takes in any brackets round it.
static guint16 literal_address(Machine *machine, const Expr *literal) {
    const char *text = machine_program(machine)->text;
    return memory_image(machine)->addresses[strchr(text + literal->span.start, '"') + 1 - text];
}

static bool is_in_program(Machine *machine, guint16 address) {
    const ProgramImage *image = memory_image(machine);
    return address && (guint)(address - image->start) < image->bytes->len;
}

// What a POKE has made of the text in the program.
static Text text_at_home(const Machine *machine, guint16 home, Text text, char bytes[STRING_LIMIT]) {
    for (size_t i = 0; i < text.length; i++) {
        const guint8 *page = ram_page(&machine->hardware->ram, home + i);
        bytes[i] = page ? (char)page[(home + i) % RAM_PAGE_BYTES] : text.bytes[i];
    }
    return (Text){bytes, text.length};
}

static guint16 home_of_source(Call *call) {
    Machine *machine = call->machine;

    switch ((StringSource)call->site->detail) {
    case STRING_LITERAL: return machine->is_direct ? 0 : literal_address(machine, call->site->expression);
    case STRING_VARIABLE: return strings_home(machine, take_place(call, 1));
    case STRING_FETCHED: return strings_home(machine, (ValuePlace){call->site->arguments[1].slot, NO_CELL});
    default: return 0;
    }
}

// The arguments are the place to assign, and the value: its place, for STRING_VARIABLE.
BasicError run_assign_string(Call *call) {
    Machine *machine = call->machine;
    StringSource source = call->site->detail;
    ValuePlace target = take_place(call, 0);
    ValuePlace variable = source == STRING_VARIABLE ? take_place(call, 1) : target;
    TRY(call->error);
    Text text = source == STRING_VARIABLE ? machine_fetch(machine, variable).text : take_text(call, 1);
    char bytes[STRING_LIMIT];
    guint16 home = home_of_source(call);
    if (!is_in_program(machine, home))
        home = 0;
    if (home)
        text = text_at_home(machine, home, text, bytes);
    else if (source != STRING_TEMPORARY)
        TRY(reserve(call, text.length, 0));
    machine_store(machine, target, value_of_text(text));
    if (home)
        strings_set_home(machine, target, home);
    else if (!machine->is_direct)
        strings_give_room(machine, target);
    return ERR_NONE;
}
