#include "interp/machine/guest.h"

#include "interp/builtins/call.h"
#include "interp/machine/failure.h"

// The guest moves the machine as its own program would, so the machine's place is put aside meanwhile.
typedef struct {
    MachineStatus status;
    StatementId statement;
    const Instruction *resume;
    FunctionCalls calls;
    guint64 steps;
    gint64 clock;
    guint format_position;
    Failure failure;
    Stack stack;
    const Observer *observer;
} Bookmark;

static Bookmark begin_visit(Machine *machine) {
    Bookmark bookmark = {
        .status = machine->status,
        .statement = machine->statement,
        .resume = machine->resume,
        .calls = machine->calls,
        .steps = machine->steps,
        .clock = machine->clock,
        .format_position = machine->format_position,
        .failure = machine->failure,
        .stack = machine->stack,
        .observer = machine->observer,
    };
    workspace_grow(&machine->workspace);
    machine->status = MACHINE_READY;
    machine->statement = 0;
    machine->resume = NULL;
    machine->calls = (FunctionCalls){0};
    machine->failure = (Failure){0};
    machine->stack = stack_new();
    machine->observer = NULL;
    machine->has_guest = true;
    return bookmark;
}

static void end_visit(Machine *machine, const Bookmark *bookmark, Failure *failure) {
    *failure = machine->failure;
    stack_free(&machine->stack);
    machine->status = bookmark->status;
    machine->statement = bookmark->statement;
    machine->resume = bookmark->resume;
    machine->calls = bookmark->calls;
    machine->steps = bookmark->steps;
    machine->clock = bookmark->clock;
    machine->format_position = bookmark->format_position;
    machine->failure = bookmark->failure;
    machine->stack = bookmark->stack;
    events_rearm(machine);
    machine->observer = bookmark->observer;
    machine->has_guest = false;
}

static bool run_guest(Machine *machine, const Code *code) {
    guint64 step_limit = machine->steps + GUEST_STEP_LIMIT;
    for (;;) {
        const Instruction *instruction = g_steal_pointer(&machine->resume);
        if (!instruction)
            instruction = code->entries[machine->statement];
        if (instruction == code->end)
            return true;
        BasicError outcome = machine_run_routines(machine, &instruction);
        if (machine->status != MACHINE_READY)
            outcome = ERR_ILLEGAL_DIRECT;
        else if (machine->steps >= step_limit)
            outcome = call_fail(&(Call){machine, instruction, instruction->site}, ERR_OUT_OF_MEMORY,
                                "it has not ended after %d statements", GUEST_STEP_LIMIT);
        if (outcome == ERR_NONE) {
            machine_finish_statement(machine, instruction, machine->statement + 1);
        } else if (outcome != ERR_DIVERTED) {
            machine_describe_failure(machine, instruction, outcome);
            return false;
        }
    }
}

// What an expression can change: it may use RND, take a key, ask for an address or make an array by using it.
// And a function that borrows a variable keeps it when it fails.
typedef struct {
    Random random;
    Keyboard keyboard;
    Events events;
    GArray *exposures;
    Slot *slots;
} SideEffects;

static SideEffects save_side_effects(const Machine *machine) {
    return (SideEffects){machine->random, machine->keyboard, machine->events,
                         g_array_copy(machine->memory.exposures),
                         g_memdup2(machine->workspace.slots, machine->workspace.count * sizeof(Slot))};
}

static void undo_side_effects(Machine *machine, SideEffects saved) {
    Workspace *workspace = &machine->workspace;
    for (SlotId i = 0; i < workspace->count; i++) {
        if (workspace->slots[i].wide.bits == saved.slots[i].wide.bits)
            continue;
        if (workspace_symbol(workspace, i)->kind == SYMBOL_ARRAY)
            workspace_erase(workspace, i);
        workspace->slots[i] = saved.slots[i];
    }
    g_free(saved.slots);
    g_array_unref(machine->memory.exposures);
    machine->memory.exposures = saved.exposures;
    machine->keyboard = saved.keyboard;
    machine->events = saved.events;
    machine->random = saved.random;
}

bool machine_evaluate(Machine *machine, Program *guest, const Expr *expression, Value *value,
                      Failure *failure) {
    Operand result;
    g_autoptr(Code) code =
        code_compile_expression(guest, expression, machine->types, &machine->workspace.symbols, &result);
    Bookmark bookmark = begin_visit(machine);
    SideEffects saved = save_side_effects(machine);
    bool succeeded = run_guest(machine, code);
    if (succeeded)
        *value = slot_value(machine->workspace.slots[result.slot], result.type);
    undo_side_effects(machine, saved);
    end_visit(machine, &bookmark, failure);
    return succeeded;
}

bool machine_execute(Machine *machine, Program *guest, Failure *failure) {
    g_autoptr(Code) code = code_compile_guest(guest, machine->types, &machine->workspace.symbols);
    Bookmark bookmark = begin_visit(machine);
    bool succeeded = run_guest(machine, code);
    end_visit(machine, &bookmark, failure);
    if (!machine->resume)
        machine_select_code(machine); // after CLEAR
    return succeeded;
}
