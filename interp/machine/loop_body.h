// The body of the fast loop. Define LOOP, its name, and SYSTEM, its NumberSystem, then include this. It can't
// be an inline function, because each shortcut ends in its own computed goto for the branch predictor's sake.
//
// `fuel` less the current instruction's mark is what is left of the budget. So a statement that runs on into
// the next costs no counting at all, and the machine's steps and clock are brought up to date only for a
// routine.
#include "interp/builtins/call.h"
#include "interp/machine/failure.h"
#include "interp/machine/loop.h"
#include "interp/machine/shortcuts.h"

enum {
    SLICE_LIMIT = 1 << 20 // statements, whose work must fit in a Mark
};

// Returns `left`, which is what the next call takes as `left_before`.
static inline Mark settle(Machine *machine, const Instruction *at, Mark left_before, Mark left) {
    machine_advance(machine, left_before - left);
    if (machine->calls.depth == 0)
        machine->statement = instruction_statement(at);
    return left;
}

#define DISPATCH() goto *labels[at->shortcut] // NOLINT(bugprone-macro-parentheses): a statement

#define JUMP(destination)                                                                                    \
    fuel += (destination)->mark - at[1].mark;                                                                \
    at = (destination);                                                                                      \
    if (G_UNLIKELY(fuel < at->mark))                                                                         \
        goto out_of_fuel;                                                                                    \
    DISPATCH();

#define LABEL(opcode, function) [SHORTCUT_##opcode] = &&do_##opcode,

// clang-format off
#define PLAIN(opcode, function)                                                                              \
do_##opcode:                                                                                                 \
    if (G_UNLIKELY(!try_##function(SYSTEM, slots, at)))                                                      \
        goto do_routine;                                                                                     \
    at++;                                                                                                    \
    DISPATCH();

#define TEST(opcode, function)                                                                               \
do_##opcode:                                                                                                 \
    if (function(slots, at)) {                                                                               \
        at++;                                                                                                \
        DISPATCH();                                                                                          \
    }                                                                                                        \
    JUMP(at->target)

#define TRANSFER(opcode, function)                                                                           \
do_##opcode:                                                                                                 \
    next = follow_##function(SYSTEM, &control, slots, at);                                                   \
    if (G_UNLIKELY(!next))                                                                                   \
        goto do_routine;                                                                                     \
    JUMP(next)
// clang-format on

void LOOP(Machine *machine, guint64 steps) {
    static const void *const labels[] = {[NO_SHORTCUT] = &&do_routine, SHORTCUTS(LABEL)};
    const Control control = {&machine->stack, machine->code->entries};
    Slot *const slots = machine->workspace.slots;
    const Instruction *at = machine->resume ?: control.entries[machine->statement];
    const Instruction *next = NULL;
    Mark left = (Mark)MIN(steps, SLICE_LIMIT) << MARK_STEP_SHIFT;
    Mark fuel = left + at->mark;
    machine->resume = NULL;
    DISPATCH();

    PLAIN_SHORTCUTS(PLAIN)
    TEST_SHORTCUTS(TEST)
    JUMP_SHORTCUTS(TRANSFER)

do_routine:
    left = settle(machine, at, left, fuel - at->mark);
    BasicError outcome = call_routine(machine, at);
    if (G_LIKELY(outcome == ERR_NONE)) {
        at++;
        DISPATCH();
    }
    if (outcome != ERR_DIVERTED)
        machine_raise(machine, at, outcome);
    return;

out_of_fuel:
    settle(machine, at, left, fuel - at->mark);
}
