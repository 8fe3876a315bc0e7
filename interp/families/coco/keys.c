// The keyboard as a matrix, and the joysticks, which the arrow keys move.
//
// A script's characters are for INKEY$ and its kin, and hold no key down. Its arrows, its buttons and its
// <none>s are also what a PEEK or JOYSTK finds, for one statement.
#include "grammars/ast/walk.h"
#include "interp/families/coco/state.h"

enum {

    COLUMNS = 8,
    ROWS_TOGETHER = ROLLOVER_TABLE - 1, // on a Dragon
    ROWS_PORT = PORTS,
    STROBE_PORT = PORTS + 2,
    SHIFT_ROW = 6,
    CLEAR_KEY = 12,
    STICK_MIDDLE = 32,
    STICK_END = 63,
    STICK_CYCLES = 2400,
    COCO_ARROWS = 247, // in the rollover table
    DRAGON_ARROWS = 223,
};

const char *coco_key_text(G_GNUC_UNUSED const Hardware *hardware, Key key) {
    return key == KEY_HOME ? (const char *)"\f" : "";
}

static Key key_down(Machine *machine) {
    Keyboard *keyboard = &machine->keyboard;
    bool is_sampled = machine->steps < keyboard->sampled_until;
    Key next = keyboard_next_scripted(keyboard);
    return is_sampled || next == KEY_NONE || next >= KEY_SPECIAL ? keyboard_sample(keyboard, machine->steps)
                                                                 : keyboard->held;
}

// A bit for each row in which the key joins this column. A Dragon has the digits' rows first.
static guint8 rows_of(const Machine *machine, Key key, int column) {
    static const char plain[] = "@ABCDEFGHIJKLMNOPQRSTUVWXYZ^\n\b\t 0123456789:;,-./\r\f";
    static const char shifted[] = "!\"#$%&'()*+<=>?";
    char cap = key == KEY_HOME ? CLEAR_KEY : g_ascii_toupper(key_character(key));
    const char *found = cap ? strchr(plain, cap) : NULL, *upper = cap ? strchr(shifted, cap) : NULL;
    if (!found && !upper)
        return 0;
    int position = (int)(found ? found - plain : strchr(plain, '1') - plain + (upper - shifted));
    int row = position / COLUMNS;
    row = coco_of(machine)->state.has_dragon_keys && row < SHIFT_ROW ? (row + 2) % SHIFT_ROW : row;
    return (position % COLUMNS == column) << row | (upper && column == COLUMNS - 1) << SHIFT_ROW;
}

// `columns` has a 0 for each to read, and the result a 0 for each row that answers.
static guint8 scan(Machine *machine, guint8 columns) {
    Key key = key_down(machine);
    guint8 rows = 0;
    for (int column = 0; column < COLUMNS; column++)
        rows |= columns >> column & 1 ? 0 : rows_of(machine, key, column);
    return ~rows;
}

// The space bar is the right stick's button too.
static guint8 buttons(Machine *machine) {
    Key key = key_down(machine);
    return key == ' ' ? 1 : key >= KEY_BUTTON ? 1 << (key - KEY_BUTTON) % 2 : 0;
}

bool coco_peek_keys(Machine *machine, int address, guint8 *byte) {
    const Keyboard *keyboard = &machine->keyboard;
    if (address == PENDING_KEY)
        *byte = keyboard->typed_count > 0 ? key_character(keyboard->typed[0]) : 0;
    else if (within(address, ROLLOVER_TABLE, ROLLOVER_TABLE + COLUMNS - 1))
        *byte = scan(machine, ~(1 << (address - ROLLOVER_TABLE))) | (address == ROLLOVER_TABLE + COLUMNS - 1)
                                                                        << SHIFT_ROW;
    else if (address == ROWS_TOGETHER && coco_of(machine)->state.has_dragon_keys)
        *byte = scan(machine, 0);
    else if (address == ROWS_PORT)
        *byte = scan(machine, coco_of(machine)->state.strobe) & ~buttons(machine);
    else if (address == STROBE_PORT)
        *byte = coco_of(machine)->state.strobe;
    else
        return false;
    return true;
}

// Setting a held key's bit in the rollover table makes it seem newly pressed, so that it repeats.
bool coco_poke_keys(Machine *machine, int address, guint8 byte) {
    Keyboard *keyboard = &machine->keyboard;
    if (address == PENDING_KEY) {
        keyboard->typed[0] = byte;
        keyboard->typed_count = byte != 0;
    } else if (within(address, ROLLOVER_TABLE, ROLLOVER_TABLE + COLUMNS - 1)) {
        if (byte & rows_of(machine, keyboard->held, address - ROLLOVER_TABLE))
            keyboard_press(keyboard, keyboard->held);
    } else if (address == STROBE_PORT) {
        coco_of(machine)->state.strobe = byte;
    } else {
        return false;
    }
    return true;
}

// Which machine a listing was written for shows in what it expects of the rollover table.

typedef struct {
    bool peeks_table;
    int lead; // of the Dragon's value over the Color Computer's
} Expectations;

static void note_expectation(const Expr *expr, G_GNUC_UNUSED Use use, G_GNUC_UNUSED ParameterKind wanted,
                             void *context) {
    Expectations *expectations = context;
    if (expr->kind == EXPR_FUNCTION && expr->call.function == FUNCTION_PEEK &&
        expr->operands.items[0]->kind == EXPR_NUMBER)
        expectations->peeks_table |=
            within((int)MIN(expr->operands.items[0]->number.value.value, G_MAXUINT16), ROWS_TOGETHER,
                   ROLLOVER_TABLE + COLUMNS - 1);
    const Expr *right =
        expr->kind == EXPR_BINARY && operator_compares(expr->op) ? expr->operands.items[1] : NULL;
    if (right && right->kind == EXPR_NUMBER)
        expectations->lead +=
            (right->number.value.value == DRAGON_ARROWS) - (right->number.value.value == COCO_ARROWS);
}

void coco_choose_keyboard(Coco *coco, const Program *program) {
    Expectations expectations = {0};
    for (StatementId id = 0; id < program->statement_count; id++)
        stmt_visit_all(&program->statements[id], note_expectation, &expectations);
    coco->state.has_dragon_keys = expectations.peeks_table && expectations.lead > 0;
}

// Both sticks move together, since listings use either.
void coco_read_sticks(Machine *machine) {
    Key key = key_down(machine);
    for (int axis = 0; axis < 4; axis++) {
        Key less = axis % 2 ? KEY_UP : KEY_LEFT, more = axis % 2 ? KEY_DOWN : KEY_RIGHT;
        settings_of(machine)[STICK_READINGS + axis] = key == less   ? 0
                                                      : key == more ? STICK_END
                                                                    : STICK_MIDDLE;
    }
    coco_spend(machine, STICK_CYCLES);
}

static BasicError stick(Call *call) {
    int axis = take_listed(call, 0);
    if (axis == 0 && !call->error && !call->machine->is_inspecting)
        coco_read_sticks(call->machine);
    return give_integer(call, settings_of(call->machine)[STICK_READINGS + axis]);
}

const Builtin coco_key_builtins[] = {
    {FUNCTION(STICK) = stick},
    {0},
};
