// The statements that set and switch event traps, and the joysticks and the light pen.
#include "interp/builtins/call.h"

enum {
    LONGEST_TIMER_PERIOD = 86400, // seconds
    MOST_NOTES = 32,
    LAST_BUTTON_NUMBER = 2 * (BUTTON_COUNT - 1),
    STICK_CENTRE = 64,
};

static BasicError set_timer_period(Call *call) {
    Events *events = &call->machine->events;
    double seconds = take_single(call, 0);
    TRY(call->error);
    if (seconds <= 0 || seconds > LONGEST_TIMER_PERIOD)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the period must be over 0, and at most %d seconds",
                         LONGEST_TIMER_PERIOD);
    events->timer_period = MAX((gint64)(seconds * G_USEC_PER_SEC), MICROSECONDS_PER_TICK);
    events->timer_due = call->machine->clock + events->timer_period;
    return ERR_NONE;
}

static BasicError set_note_threshold(Call *call) {
    int notes = take_ranged(call, 0, 1, MOST_NOTES);
    if (!call->error)
        call->machine->events.note_threshold = notes;
    return call->error;
}

static Event take_button(Call *call) {
    int number = take_ranged(call, 0, 0, LAST_BUTTON_NUMBER);
    if (number % 2 != 0 && !call->error)
        call->error = call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the buttons are 0, 2, 4 and 6");
    return EVENT_STRIG + number / 2;
}

static Event take_event(Call *call) {
    switch (call->site->statement->event.source) {
    case KW_KEY: return EVENT_KEY + take_ranged(call, 0, 1, TRAPPED_KEY_COUNT) - 1;
    case KW_COM: return EVENT_COM + take_ranged(call, 0, 1, SERIAL_PORT_COUNT) - 1;
    case KW_STRIG: return take_button(call);
    case KW_TIMER: call->error = set_timer_period(call); return EVENT_TIMER;
    case KW_PLAY: call->error = set_note_threshold(call); return EVENT_PLAY;
    default: return EVENT_PEN;
    }
}

BasicError run_on_event(Call *call) {
    const Target *target = call->site->statement->targets.items;
    Event event = take_event(call);
    TRY(call->error);
    if (target->number != 0)
        TRY(check_target(call, target));
    call->machine->events.traps[event].handler = target->number != 0 ? target->statement : NO_STATEMENT;
    return ERR_NONE;
}

// Number 0 stands for all of them, and one past the last for none.
static void switch_numbered(Call *call, Event first, int count, int number) {
    for (int i = 0; i < count && !call->error; i++) {
        if (number == 0 || number == i + 1)
            events_switch(call->machine, first + i, call->site->statement->command.word);
    }
}

BasicError run_switch_event(Call *call) {
    switch (call->site->statement->keyword) {
    case KW_KEY: switch_numbered(call, EVENT_KEY, TRAPPED_KEY_COUNT, take_byte(call, 0)); break;
    case KW_STRIG: switch_numbered(call, EVENT_STRIG, BUTTON_COUNT, take_byte(call, 0) / 2 + 1); break;
    case KW_COM:
        switch_numbered(call, EVENT_COM, SERIAL_PORT_COUNT, take_ranged(call, 0, 0, SERIAL_PORT_COUNT));
        break;
    case KW_TIMER: switch_numbered(call, EVENT_TIMER, 1, 0); break;
    case KW_PLAY: switch_numbered(call, EVENT_PLAY, 1, 0); break;
    default: switch_numbered(call, EVENT_PEN, 1, 0); break;
    }
    return call->error ?: call_jump(call, call->machine->statement + 1);
}

// Either Shift will do, and the bits for the locks are ignored, since no host reports them.
BasicError define_trapped_key(Call *call, int number, Text text) {
    if (text.length != 2)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "it takes two characters: shifts and a scan code");
    guint8 shifts = text.bytes[0] & (STROKE_SHIFT | STROKE_CONTROL | STROKE_ALT);
    call->machine->events.defined_keys[number - FIRST_DEFINED_KEY] =
        (KeyStroke){text.bytes[1], shifts & STROKE_SHIFT ? shifts | STROKE_SHIFT : shifts};
    return ERR_NONE;
}

// An even number asks whether a button has been pressed, and the odd one after it whether it is down. A press
// counts as both, once.
static BasicError button_state(Call *call) {
    Machine *machine = call->machine;
    int number = take_ranged(call, 0, 0, LAST_BUTTON_NUMBER + 1);
    TRY(call->error);
    guint bit = 1U << number / 2;
    if (!(machine->events.buttons_pressed & bit))
        events_poll_script(machine);
    bool is_down = number % 2 != 0 && machine->keyboard.held == KEY_BUTTON + number / 2;
    bool was_pressed = machine->events.buttons_pressed & bit;
    machine->events.buttons_pressed &= ~bit;
    return give_integer(call, -(is_down || was_pressed));
}

static BasicError stick_position(Call *call) {
    take_ranged(call, 0, 0, 3);
    return give_integer(call, STICK_CENTRE);
}

// The last four are rows and columns of text, which count from 1.
static BasicError pen_state(Call *call) {
    return give_integer(call, take_ranged(call, 0, 0, 9) >= 6);
}

const Builtin event_builtins[] = {
    {FUNCTION(PEN) = pen_state},
    {FUNCTION(STICK) = stick_position},
    {FUNCTION(STRIG) = button_state},
    {0},
};
