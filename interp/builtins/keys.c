// Single keys, the function keys, and the controls that are not plugged in.
#include "interp/builtins/call.h"
#include "interp/devices/pc/text.h"

enum {
    LAST_TANDY_KEY = 12,
    FIRST_TRAPPED_KEY = 15, // KEY 15 to KEY 20 describe keys for ON KEY
    LAST_TRAPPED_KEY = 20,
    STICK_CENTRE = 64,
};

// A function key that has a text types it.
static Key take_key(Machine *machine) {
    Key key = keyboard_take(&machine->keyboard);
    const PcVideo *video = console_pc(machine->console);
    const char *text = video && within(key, KEY_F1, KEY_F10) ? pc_key_text(video, key - KEY_F1 + 1) : "";
    if (!*text)
        return key;
    keyboard_expand(&machine->keyboard, text);
    return keyboard_take(&machine->keyboard);
}

// A PC gives a special key as a zero and its scan code.
static BasicError poll_key(Call *call) {
    Key key = take_key(call->machine);
    if (key >= KEY_SPECIAL && console_pc(call->machine->console))
        return give_text(call, (Text){(char[]){0, key - KEY_SPECIAL}, 2});
    char character = key_character(key);
    return give_text(call, (Text){&character, character != 0});
}

// INPUT$ gathers its keys in the machine's answer, which lasts while it waits.
static BasicError wait_for_keys(Call *call) {
    Machine *machine = call->machine;
    guint count = take_ranged(call, 0, 1, STRING_LIMIT);
    TRY(call->error);
    if (is_given(call, 1))
        return call_fail(call, ERR_BAD_FILE_NUMBER, "no file is open");
    if (machine->has_guest)
        return ERR_ILLEGAL_DIRECT;
    GatheredKeys *keys = &machine->gathered;
    while (keys->length < count) {
        if (keyboard_is_empty(&machine->keyboard))
            return call_wait(call, MACHINE_WANTS_KEY);
        Key key = take_key(machine);
        if (key != KEY_NONE)
            keys->bytes[keys->length++] = key < KEY_SPECIAL ? key : 0;
    }
    keys->length = 0;
    return give_text(call, (Text){keys->bytes, count});
}

static BasicError define_key(Call *call) {
    int key = take_byte(call, 0);
    Text text = take_text(call, 1);
    TRY(call->error);
    bool is_tandy_key = call->machine->dialect->hardware == HARDWARE_PCJR &&
                        within(key, PC_FUNCTION_KEYS + 1, LAST_TANDY_KEY);
    if (is_tandy_key || within(key, FIRST_TRAPPED_KEY, LAST_TRAPPED_KEY))
        return ERR_NONE;
    return pc_key_define(console_pc(call->machine->console), key, text.bytes, text.length);
}

// An event that is switched on has no effect until an ON ... GOSUB gives it a handler.
static BasicError switch_something(Call *call) {
    Machine *machine = call->machine;
    Keyword subject = call->site->statement->keyword;
    Keyword state = call->site->statement->command.word;
    if (subject == KW_SOUND)
        return sound_switch(machine->sound, machine->clock, state == KW_ON);
    if (subject != KW_KEY || is_given(call, 0))
        return ERR_NONE;
    if (state != KW_LIST)
        return pc_key_line(console_pc(machine->console), state == KW_ON);
    pc_key_list(console_pc(machine->console));
    return ERR_NONE;
}

// The detail is the highest argument.
static BasicError idle_control(Call *call) {
    take_ranged(call, 0, 0, call->site->detail);
    return give_integer(call, call->site->expression->call.function == FUNCTION_STICK ? STICK_CENTRE : 0);
}

const Builtin key_builtins[] = {
    {FUNCTION(INKEY) = poll_key, .work = 2},
    {FUNCTION(INPUT) = wait_for_keys},
    {COMMAND(KEY) = define_key},
    {FUNCTION(PEN) = idle_control, .detail = 9},
    {FUNCTION(STICK) = idle_control, .detail = 3},
    {FUNCTION(STRIG) = idle_control, .detail = 7},
    {COMMAND(SWITCH) = switch_something},
    {0},
};
