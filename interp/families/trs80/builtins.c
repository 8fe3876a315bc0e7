// The statements and functions that Level II has of its own, or does in its own way.
#include "grammars/number/early.h"
#include "interp/families/trs80/state.h"
#include "interp/state/heap.h"
#include "interp/state/inspect.h"
#include "interp/state/strings.h"

// Bytes of the stack.
enum {
    GOSUB_BYTES = 5,
    LOOP_BYTES = 17,
    STATEMENT_BYTES = 14, // while a function is worked out...
    ASSIGNMENT_BYTES = 4, // ...and beyond that, in a LET
    CLEAR_MARGIN = 40,
};

static BasicError clear_screen(Call *call) {
    trs80_write(call->machine->hardware, (Text){(const char[]){CODE_HOME, CODE_ERASE_SCREEN}, 2});
    return ERR_NONE;
}

static BasicError forget_program(Call *call) {
    return clear_screen(call) ?: call_end(call);
}

// The detail is whether the block goes on.
static BasicError set_block(Call *call) {
    int x = take_listed(call, 0);
    int y = take_listed(call, 1);
    if (!call->error)
        trs80_set_block(devices_of(call->machine), x, y, call->site->detail);
    return call->error;
}

static BasicError test_block(Call *call) {
    int x = take_listed(call, 0);
    int y = take_listed(call, 1);
    TRY(call->error);
    bool is_on = trs80_block_is_on(devices_of(call->machine), x, y);
    machine_note_touch(call->machine, (ScreenTouch){false, x * BLOCK_PIXELS + BLOCK_PIXELS / 2,
                                                    y * BLOCK_PIXELS + BLOCK_PIXELS / 2, -is_on});
    return give_integer(call, -is_on);
}

static BasicError cursor_column(Call *call) {
    return give_integer(call, devices_of(call->machine)->column);
}

static BasicError random_number(Call *call) {
    take_listed(call, 0);
    return call->error ?: run_random(call);
}

// The seed's middle byte becomes the count in the processor's refresh register, which has seven bits.
void trs80_reseed(Machine *machine) {
    guint32 count = (guint32)((machine->calendar + machine->clock) % 8191) & 0x7F;
    machine->random.seed = (machine->random.seed & 0xFF00FF) | count << 8;
}

static BasicError reseed(Call *call) {
    trs80_reseed(call->machine);
    return ERR_NONE;
}

static BasicError round_down(Call *call) {
    return give_number(call, early_floor(take_number(call, 0)));
}

static BasicError round_inwards(Call *call) {
    return give_number(call, early_truncate(take_number(call, 0)));
}

static BasicError error_number(Call *call) {
    return give_integer(call, memory_inspect(call->machine, TRS80_ERROR));
}

static BasicError raise_error(Call *call) {
    int number = take_ranged(call, 0, 1, G_MAXUINT8);
    return call->error
               ?: call_fail(call, trs80_error_numbered(call->machine->dialect, number),
                            "the program raised this error itself");
}

// Memory

static BasicError free_memory(Call *call) {
    Machine *machine = call->machine;
    if (is_text(call, 0))
        return give_single(call, MAX((int)machine->string_space - (int)strings_collect(machine), 0));
    int stack = STATEMENT_BYTES +
                (call->site->statement && call->site->statement->kind == STMT_LET) * ASSIGNMENT_BYTES;
    for (const Frame *frame = machine->stack.top; frame > machine->stack.bottom; frame--)
        stack += frame->kind == FRAME_GOSUB ? GOSUB_BYTES : LOOP_BYTES;
    return give_single(call,
                       MAX(devices_of(machine)->string_floor - stack - heap_measure(machine).arrays_end, 0));
}

static BasicError clear(Call *call) {
    Machine *machine = call->machine;
    if (is_given(call, 0)) {
        int space = take_listed(call, 0);
        int floor = trs80_peek_word(machine, TRS80_TOP_POINTER) - space;
        TRY(call->error);
        if (floor <= trs80_heap(machine).variables + CLEAR_MARGIN)
            return call_fail(call, ERR_OUT_OF_MEMORY, "there is not that much memory above the program");
        devices_of(machine)->string_floor = floor;
        machine->string_space = space;
    }
    machine_clear(machine);
    return call_jump(call, machine->statement + 1);
}

static BasicError read_port(Call *call) {
    int port = take_listed(call, 0);
    return give_integer(call, trs80_read_port(call->machine, port));
}

static BasicError write_port(Call *call) {
    int port = take_listed(call, 0);
    int byte = take_listed(call, 1);
    if (!call->error)
        trs80_write_port(call->machine, port, byte);
    return call->error;
}

const Builtin trs80_builtins[] = {
    {COMMAND(CLEAR) = clear},
    {COMMAND(CLS_PLAIN) = clear_screen, .work = 50},
    {COMMAND(DEF_USR) = trs80_define_usr},
    {FUNCTION(ERR) = error_number},
    {COMMAND(ERROR) = raise_error},
    {FUNCTION(FIX) = round_inwards, OPCODE_FIX},
    {FUNCTION(FRE) = free_memory},
    {FUNCTION(INP) = read_port},
    {FUNCTION(INT) = round_down, OPCODE_INT},
    {FUNCTION(MEM) = free_memory},
    {COMMAND(NEW) = forget_program},
    {COMMAND(OUT) = write_port},
    {FUNCTION(POINT_BLOCK) = test_block, .work = 1},
    {FUNCTION(POS) = cursor_column},
    {COMMAND(RESEED) = reseed},
    {COMMAND(RESET_BLOCK) = set_block, .work = 1, .detail = false},
    {FUNCTION(RND_WHOLE) = random_number, .work = 12},
    {COMMAND(SET_PLAIN_BLOCK) = set_block, .work = 1, .detail = true},
    {FUNCTION(USR) = trs80_call_usr},

    {0},
};
