// Memory, ports and the interpreter itself. Nothing here reaches the host.
#include "interp/builtins/call.h"

enum {
    FREE_STRING_SPACE = 4000
};

static BasicError peek(Call *call) {
    guint16 address = take_word(call, 0);
    return call->error ?: give_integer(call, memory_peek(call->machine, address));
}

static BasicError finish_statement(Call *call) {
    return call_jump(call, call->machine->statement + 1);
}

static BasicError poke(Call *call) {
    guint16 address = take_word(call, 0);
    int byte = take_listed(call, 1);
    TRY(call->error);
    bool needed_routines = machine_needs_routines(call->machine);
    memory_poke(call->machine, address, byte);
    return machine_needs_routines(call->machine) && !needed_routines ? finish_statement(call) : ERR_NONE;
}

static BasicError take_address(Call *call, int *address) {
    ValuePlace place = take_place(call, 0);
    TRY(call->error);
    if (!workspace_holds(&call->machine->workspace, place))
        return ERR_ILLEGAL_FUNCTION_CALL;
    TRY(call_traits(call)->limits_memory ? ERR_NONE : check_presence(call, place, false));
    *address = memory_address_of(call->machine, place);
    if (*address != NO_ADDRESS)
        return ERR_NONE;
    if (!call_traits(call)->limits_memory)
        return call_fail(call, ERR_OUT_OF_MEMORY, "no addresses are left");
    g_autofree char *name = machine_describe_place(call->machine, place);
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "%s does not exist until it is assigned", name);
}

// An address in the upper half is negative.
static BasicError address_of(Call *call) {
    int address = 0;
    TRY(take_address(call, &address));
    return give_integer(call, (gint16)address);
}

static BasicError address_string(Call *call) {
    int address = 0;
    TRY(take_address(call, &address));
    char bytes[] = {number_stored_size(call_system(call), call->site->arguments[0].type), address,
                    address >> 8};
    return give_text(call, (Text){bytes, sizeof bytes});
}

// An estimate, since space is not enforced. The detail is what is free with no program.
static BasicError free_memory(Call *call) {
    const Machine *machine = call->machine;
    if (is_text(call, 0) && !call_traits(call)->strings_share_free_memory)
        return give_single(call, FREE_STRING_SPACE);
    gint64 used = machine_program(machine)->listing->text->len * 3 / 4 + machine->workspace.array_bytes;
    return give_single(call, MAX(call->site->detail - used, 0));
}

static BasicError read_port(Call *call) {
    guint16 port = take_word(call, 0);
    const HardwareClass *klass = call->machine->hardware->klass;
    return call->error ?: give_integer(call, klass->read_port ? klass->read_port(call->machine, port) : 0);
}

static BasicError write_port(Call *call) {
    guint16 port = take_word(call, 0);
    int byte = take_byte(call, 1);
    const HardwareClass *klass = call->machine->hardware->klass;
    if (!call->error && klass->write_port)
        klass->write_port(call->machine, port, byte);
    return call->error;
}

// Whatever it waits for happens within a frame.
static BasicError wait_for_port(Call *call) {
    take_word(call, 0);
    take_byte(call, 1);
    if (is_given(call, 2))
        take_byte(call, 2);
    call->machine->clock += FRAME_MICROSECONDS - call->machine->clock % FRAME_MICROSECONDS;
    return call->error;
}

static BasicError set_tracing(Call *call) {
    call->machine->is_tracing = call->site->statement->command.id == COMMAND_TRON;
    return finish_statement(call);
}

// Those that do nothing have nothing to act on.
const Builtin system_builtins[] = {

    {COMMAND(DEF_USR) = run_nothing},
    {FUNCTION(FRE) = free_memory, .detail = 60300},
    {FUNCTION(INP) = read_port},
    {COMMAND(LCOPY) = run_nothing},
    {FUNCTION(MEM) = free_memory, .detail = 19526},
    {COMMAND(MOTOR) = run_nothing},
    {COMMAND(NEW) = run_end},
    {COMMAND(NULLS) = run_nothing},
    {COMMAND(OUT) = write_port},
    {FUNCTION(PEEK) = peek},
    {COMMAND(POKE) = poke},
    {COMMAND(SYSTEM) = run_end},
    {COMMAND(TROFF) = set_tracing},
    {COMMAND(TRON) = set_tracing},
    {FUNCTION(VARPTR) = address_of},
    {FUNCTION(VARPTR_STRING) = address_string},
    {COMMAND(WAIT) = wait_for_port},
    {0},
};
