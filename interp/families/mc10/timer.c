// The 6803's timer: a 16-bit counter of cycles, which can interrupt when it overflows or matches a register.
// Listings use it for a clock and for sound in the background.
//
// A flag is cleared by reading the control register while the flag is set, and then writing the match
// register or reading the counter.
#include "interp/families/mc10/hardware.h"

enum {
    CONTROL = 8,
    COUNTER = 9,
    MATCH = 11,

    ENABLE_OVERFLOW = 0x04,
    ENABLE_MATCH = 0x08,
    WRITABLE_BITS = 0x1F,
    OVERFLOWED = 0x20,
    MATCHED = 0x40,

    // A ratio small enough for any date
    RATIO_CYCLES = MC10_HERTZ / 1000,
    RATIO_MICROSECONDS = 1000,
};

static gint64 cycles_now(const Machine *machine) {
    return (machine->calendar + machine->clock) / 8 * RATIO_CYCLES / (RATIO_MICROSECONDS / 8);
}

static gint64 clock_at(const Machine *machine, gint64 cycles) {
    return (cycles * (RATIO_MICROSECONDS / 8) + RATIO_CYCLES - 1) / RATIO_CYCLES * 8 - machine->calendar;
}

static guint8 flags_of(const Machine *machine) {
    const Mc10Timer *timer = &mc10_of(machine)->timer;
    gint64 now = cycles_now(machine);
    return (now >= timer->match_due ? MATCHED : 0) | (now >= timer->overflow_due ? OVERFLOWED : 0);
}

static void schedule(Machine *machine) {
    const Mc10Timer *timer = &mc10_of(machine)->timer;
    gint64 match = timer->control & ENABLE_MATCH ? clock_at(machine, timer->match_due) : NO_INTERRUPT;
    gint64 overflow =
        timer->control & ENABLE_OVERFLOW ? clock_at(machine, timer->overflow_due) : NO_INTERRUPT;
    machine->processor.interrupt_due = MIN(match, overflow);
}

// When the counter next reads `value`. An interrupt of BASIC waits for the end of a statement, which the
// original's did not, so its handler counts from when it was due, and a clock loses no ticks.
static gint64 next_due(const Machine *machine, gint64 was_due, guint16 value) {
    gint64 from = cycles_now(machine);
    if (machine->processor.activity == PROCESSOR_IN_INTERRUPT)
        from = MIN(from, was_due);
    return from + 1 + (guint16)(value - from - 1);
}

bool mc10_timer_peek(Machine *machine, int address, guint8 *byte) {
    Mc10Timer *timer = &mc10_of(machine)->timer;
    switch (address) {
    case CONTROL: *byte = timer->control | flags_of(machine); break;
    case COUNTER: *byte = cycles_now(machine) >> 8; break;
    case COUNTER + 1: *byte = cycles_now(machine); break;
    case MATCH: *byte = timer->match >> 8; break;
    case MATCH + 1: *byte = timer->match; break;
    default: return false;
    }
    if (machine->is_inspecting)
        return true;
    if (address == CONTROL) {
        timer->seen = flags_of(machine);
    } else if (address == COUNTER && timer->seen & OVERFLOWED) {
        timer->seen &= ~OVERFLOWED;
        timer->overflow_due = next_due(machine, timer->overflow_due, 0);
        schedule(machine);
    }
    return true;
}

bool mc10_timer_poke(Machine *machine, int address, guint8 byte) {
    Mc10Timer *timer = &mc10_of(machine)->timer;
    if (address == CONTROL) {
        // A flag that has long been set stands for one interrupt, not for all those that it missed.
        timer->match_due = MAX(timer->match_due, cycles_now(machine));
        timer->overflow_due = MAX(timer->overflow_due, cycles_now(machine));
        timer->control = byte & WRITABLE_BITS;
    } else if (address == MATCH || address == MATCH + 1) {
        timer->match = address == MATCH ? (timer->match & 0xFF) | byte << 8 : (timer->match & 0xFF00) | byte;
        // The two bytes are written together, so the second does the work.
        if (address == MATCH + 1 && (timer->seen & MATCHED || !(flags_of(machine) & MATCHED))) {
            timer->seen &= ~MATCHED;
            timer->match_due = next_due(machine, timer->match_due, timer->match);
        }
    } else {
        return address == COUNTER || address == COUNTER + 1;
    }
    schedule(machine);
    return true;
}

// The handler returns by way of the ROM, so that any more interrupts that are due come before BASIC goes on.
static void interrupt(Machine *machine, CpuInterrupt line) {
    bool was_in_basic = !machine_in_machine_code(machine);
    if (processor_interrupt(machine, line) && was_in_basic) {
        guint16 stacked_pc = machine->processor.cpu.sp + 6;
        memory_poke(machine, stacked_pc, MC10_STATEMENT_LOOP >> 8);
        memory_poke(machine, stacked_pc + 1, MC10_STATEMENT_LOOP & 0xFF);
    }
}

void mc10_timer_poll(Machine *machine) {
    guint8 control = mc10_of(machine)->timer.control, flags = flags_of(machine);
    if (control & ENABLE_MATCH && flags & MATCHED)
        interrupt(machine, CPU_TIMER_COMPARE);
    else if (control & ENABLE_OVERFLOW && flags & OVERFLOWED)
        interrupt(machine, CPU_TIMER_OVERFLOW);
}
