// ONERR, RESUME and POP, the error messages, and the 6502's stack as far as programs can tell.
//
// A trapped error goes to its handler by a plain jump, and leaves on the stack whatever the failing statement
// had pushed. That is a FRAME_ERROR here, which hides the open GOSUBs and loops until RESUME or machine code
// sets the stack pointer back.
#include "interp/families/apple/state.h"

enum {
    EMPTY_STACK = 0xF8,
    GOSUB_BYTES = 7,
    LOOP_BYTES = 18,
    RESIDUE_LIMIT = 128, // beyond about this the original's pointer wraps round, and it starts again
};

typedef struct {
    BasicError error;
    guint8 code;
    guint8 residue;          // typical: it depends on how deep in an expression the error lies
    const char *dos_message; // NULL for an error of Applesoft's
} ErrorKind;

static const ErrorKind kinds[] = {
    {ERR_SYNTAX, 16, 6},
    {ERR_NEXT_WITHOUT_FOR, 0, 2},
    {ERR_RETURN_WITHOUT_GOSUB, 22, 0},
    {ERR_OUT_OF_DATA, 42, 2},
    {ERR_ILLEGAL_FUNCTION_CALL, 53, 4},
    {ERR_OVERFLOW, 69, 11},
    {ERR_OUT_OF_MEMORY, 77, 6},
    {ERR_UNDEFINED_LINE, 90, 2},
    {ERR_SUBSCRIPT, 107, 4},
    {ERR_DUPLICATE_DEFINITION, 120, 4},
    {ERR_DIVISION_BY_ZERO, 133, 9},
    {ERR_ILLEGAL_DIRECT, 149, 4},
    {ERR_TYPE_MISMATCH, 163, 5},
    {ERR_STRING_TOO_LONG, 176, 9},
    {ERR_STRING_TOO_COMPLEX, 191, 9},
    {ERR_CANT_CONTINUE, 210, 2},
    {ERR_UNDEFINED_FUNCTION, 224, 9},
    {ERR_FILE_DATA, 254, 2},
    {ERR_DEVICE_UNAVAILABLE, 1, 10, "LANGUAGE NOT AVAILABLE"},
    {ERR_BAD_RECORD_NUMBER, 2, 10, "RANGE ERROR"},
    {ERR_PATH_ACCESS, 4, 10, "WRITE PROTECTED"},
    {ERR_INPUT_PAST_END, 5, 15, "END OF DATA"},
    {ERR_FILE_NOT_FOUND, 6, 10, "FILE NOT FOUND"},
    {ERR_DEVICE_IO, 8, 10, "I/O ERROR"},
    {ERR_DISK_FULL, 9, 10, "DISK FULL"},
    {ERR_PERMISSION_DENIED, 10, 10, "FILE LOCKED"},
    {ERR_BAD_FILE_NAME, 11, 10, "SYNTAX ERROR"},
    {ERR_TOO_MANY_FILES, 12, 10, "NO BUFFERS AVAILABLE"},
    {ERR_BAD_FILE_MODE, 13, 10, "FILE TYPE MISMATCH"},
    {ERR_FIELD_OVERFLOW, 14, 10, "PROGRAM TOO LARGE"},
};

static const ErrorKind *kind_of(BasicError error) {
    const ErrorKind *kind = kinds + G_N_ELEMENTS(kinds) - 1;
    while (kind > kinds && kind->error != error)
        kind--;
    return kind;
}

BasicError apple_error_of_code(guint8 code) {
    const ErrorKind *kind = kinds + G_N_ELEMENTS(kinds) - 1;
    while (kind > kinds && kind->code != code)
        kind--;
    return kind->error;
}

// The stack

guint8 apple_stack_pointer(const Machine *machine) {
    guint used = 0;
    for (const Frame *frame = machine->stack.top; frame > machine->stack.bottom; frame--)
        used += frame->kind == FRAME_GOSUB ? GOSUB_BYTES
                : frame->kind == FRAME_FOR ? LOOP_BYTES
                                           : frame->bytes;
    return EMPTY_STACK - MIN(used, EMPTY_STACK);
}

void apple_unwind(Machine *machine, guint8 stack_pointer) {
    while (stack_depth(&machine->stack) > 0 && apple_stack_pointer(machine) < stack_pointer)
        machine->stack.top--;
}

// A statement that has run, and only then met text where a colon should be, leaves nothing.
static void leave_residue(Machine *machine, const ErrorKind *kind) {
    const Stmt *statement = &machine_program(machine)->statements[machine->statement];
    const Stmt *prefix = statement->kind == STMT_INVALID ? statement->invalid.prefix : NULL;
    Frame *top = machine->stack.top;
    if (kind->residue == 0 || (kind->error == ERR_SYNTAX && prefix && prefix->kind != STMT_PRINT))
        return;
    if (top->kind == FRAME_ERROR)
        top->bytes = top->bytes % RESIDUE_LIMIT + kind->residue;
    else
        stack_push(&machine->stack,
                   (Frame){FRAME_ERROR, machine->statement, NO_LOOP, .bytes = kind->residue});
}

APPLE_COMMAND(pop) {
    Frame *frame = stack_find_gosub(&call->machine->stack);
    if (!frame)
        return call_fail(call, ERR_RETURN_WITHOUT_GOSUB, "no GOSUB is open");
    call->machine->stack.top = frame - 1;
    return call_jump(call, call->machine->statement + 1); // a debugger must see the depth change
}

// ONERR

StatementId apple_statement_start(const Program *program, StatementId id) {
    while (program_follows_then(program, id) ||
           (program->statements[id].kind == STMT_NEXT && !program->statements[id].keyword))
        id--;
    return id;
}

// The line is looked for only when an error comes.
APPLE_COMMAND(on_error) {
    const Stmt *statement = call->site->statement;
    apple->state.handler = statement->targets.items[0].number;
    call->machine->trap.handler = statement->targets.items[0].statement;
    apple_store(apple, TRAP_SWITCH, apple_load(apple, TRAP_SWITCH) >> 1 | HIGH_BIT);
    return call_jump(call, machine_program(call->machine)->lines[statement->line].end);
}

APPLE_COMMAND(resume) {
    Machine *machine = call->machine;
    if (machine->trap.culprit == NO_STATEMENT)
        return call_fail(call, ERR_SYNTAX, "there has been no error to go back to");
    apple_unwind(machine, apple_load(apple, ERROR_STACK));
    return call_jump(call, machine->trap.culprit);
}

// CLEAR forgets the handler's statement, but not its line. Where there is no such line the original would
// trap that error too, for ever.
static StatementId trap(Machine *machine, BasicError *error, LineNumber line) {
    Apple *apple = apple_of(machine);
    const Program *program = machine_program(machine);
    if (!(apple_load(apple, TRAP_SWITCH) & HIGH_BIT) || machine->statement >= program->statement_count)
        return NO_STATEMENT;
    const Line *handler = program_find_line(program, apple->state.handler);
    if (!handler && machine->trap.handler == NO_STATEMENT) {
        failure_clear(&machine->failure);
        machine->failure.explanation = g_strdup_printf(
            "ONERR sends this statement's error to line %u, and there is no such line", apple->state.handler);
        *error = ERR_UNDEFINED_LINE;
        return NO_STATEMENT;
    }
    apple_store(apple, ERROR_CODE, kind_of(*error)->code);
    apple_store(apple, ERROR_STACK, apple_stack_pointer(machine));
    apple_store_word(apple, ERROR_LINE, machine->failure.omits_line ? 0xFF40 : line);
    apple_store_word(apple, ERROR_STATEMENT,
                     memory_inspect(machine, 121) | memory_inspect(machine, 122) << 8);
    leave_residue(machine, kind_of(*error));
    machine->trap.culprit = apple_statement_start(program, machine->statement);
    return machine->trap.handler != NO_STATEMENT ? machine->trap.handler : handler->first;
}

// No more machine code runs, so what a program's own output hook would have shown goes to the screen.
static void show_queue(Machine *machine) {
    AppleState *state = &apple_of(machine)->state;
    for (guint i = 0; i < state->queue_length; i++)
        text_print(apple_of(machine), state->queue[i]);
    memset(state->queue, 0, state->queue_length);
    state->queue_length = 0;
    apple_spend(machine, ERR_NONE);
}

static void report(Machine *machine, BasicError error, LineNumber line) {
    Apple *apple = apple_of(machine);
    const char *dos_message = kind_of(error)->dos_message;
    g_autofree char *own = dialect_word_error(machine->dialect, kind_of(error)->error);
    g_autofree char *first = dos_message ? g_strdup_printf("\r\a\r%s\r", dos_message) : g_strdup("");
    g_autofree char *place = machine->failure.omits_line ? g_strdup("") : g_strdup_printf(" IN %u", line);
    g_autofree char *second = g_strdup_printf("\r%s\a%s", dos_message ? "BREAK" : own, place);
    for (const char *at = first; *at; at++)
        apple_output_through(machine, apple_load_word(apple, DOS_OUTPUT_HOOK), *at | HIGH_BIT);
    apple_print_message(machine, second);
    show_queue(machine);
}

const ErrorHandling apple_errors = {on_error, resume, trap, report};

const Builtin apple_error_builtins[] = {
    {COMMAND(POP) = pop},
    {0},
};
