// Single keys and the function keys.
#include "interp/builtins/files/files.h"
#include "interp/devices/pc/text.h"

enum {
    LAST_TANDY_KEY = 12,
};

// A function key that has a text types it. The traps have already seen the keys that were typed ahead.
Key machine_next_key(Machine *machine) {
    bool is_scripted = machine->keyboard.typed_count == 0;
    Key key = keyboard_take(&machine->keyboard);
    if (is_scripted && events_claim_key(&machine->events, key))
        return KEY_NONE;
    const PcVideo *video = console_pc(machine->console);
    const char *text = video && within(key, KEY_F1, KEY_F10) ? pc_key_text(video, key - KEY_F1 + 1) : "";
    if (!*text)
        return keyboard_apply_lock(&machine->keyboard, key);
    keyboard_expand(&machine->keyboard, text);
    return keyboard_take(&machine->keyboard);
}

// A PC gives a special key as a zero and its scan code.
static BasicError poll_key(Call *call) {
    Key key = machine_next_key(call->machine);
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
    Channel *channel = NULL;
    if (is_given(call, 1))
        TRY(take_channel(call, 1, MODES_READ, ERR_BAD_FILE_MODE, &channel));
    if (channel && channel->device != DEVICE_KEYBOARD)
        return give_characters(call, channel, count);
    if (machine->has_guest)
        return ERR_ILLEGAL_DIRECT;
    GatheredKeys *keys = &machine->gathered;
    while (keys->length < count) {
        if (keyboard_is_empty(&machine->keyboard))
            return call_wait(call, MACHINE_WANTS_KEY);
        Key key = machine_next_key(machine);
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
    if (is_tandy_key || (key > TRAPPED_KEY_COUNT && text.length == 2)) // the original checks only the length
        return ERR_NONE;
    if (within(key, FIRST_DEFINED_KEY, TRAPPED_KEY_COUNT))
        return define_trapped_key(call, key, text);
    return pc_key_define(console_pc(call->machine->console), key, text.bytes, text.length);
}

// BEEP ON and a bare STRIG ON change nothing here.
static BasicError switch_something(Call *call) {
    Machine *machine = call->machine;
    Keyword subject = call->site->statement->keyword;
    Keyword state = call->site->statement->command.word;
    if (subject == KW_SOUND)
        return sound_switch(machine->sound, machine->clock, state == KW_ON);
    if (is_given(call, 0) || subject == KW_TIMER || subject == KW_PLAY || subject == KW_PEN)
        return run_switch_event(call);
    if (subject != KW_KEY)
        return ERR_NONE;
    if (state != KW_LIST)
        return pc_key_line(console_pc(machine->console), state == KW_ON);
    pc_key_list(console_pc(machine->console));
    return ERR_NONE;
}

const Builtin key_builtins[] = {
    {FUNCTION(INKEY) = poll_key, .work = 2},
    {FUNCTION(INPUT) = wait_for_keys},
    {COMMAND(KEY) = define_key},
    {COMMAND(SWITCH) = switch_something},
    {0},
};
