#include "interp/machine/failure.h"

#include "interp/builtins/call.h"

enum {
    VALUES_SHOWN = 8
};

const char *unsupported_word(Unsupported cause) {
    static const char *const words[] = {
#define X(name, word, description) [UNSUPPORTED_##name] = (word),
        UNSUPPORTED_CAUSES(X)
#undef X
    };
    return words[cause];
}

void failure_clear(Failure *failure) {
    g_free(failure->explanation);
    g_free(failure->values);
    *failure = (Failure){0};
}

const Failure *machine_failure(const Machine *machine) {
    return machine->status == MACHINE_FAILED ? &machine->failure : NULL;
}

static const char *usual_reason(BasicError error) {
    switch (error) {
    case ERR_ILLEGAL_FUNCTION_CALL: return "an argument is out of range, or can't be used in this mode";
    case ERR_OVERFLOW: return "a number is too large for its type";
    case ERR_DIVISION_BY_ZERO: return "division by zero";
    case ERR_STRING_TOO_LONG: return "a string can hold 255 characters at most";
    case ERR_TYPE_MISMATCH: return "a string stands where a number must, or the reverse";
    case ERR_ILLEGAL_DIRECT: return "only a program can do this";
    default: return basic_error_message(error);
    }
}

// Each scalar that the statement reads, once.
static char *describe_values(const Machine *machine, const Instruction *culprit) {
    const Instruction *first = culprit - culprit->site->position;
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (const Instruction *at = first; at <= culprit; at++) {
        for (guint i = 0; i < at->site->count && values->len < VALUES_SHOWN; i++) {
            ValuePlace place = {at->site->arguments[i].slot, NO_CELL};
            Value value;
            if (!machine_get(machine, place, &value))
                continue;
            g_autofree char *name = machine_describe_place(machine, place);
            g_autofree char *shown = machine_describe_value(machine, value);
            g_autofree char *pair = g_strdup_printf("%s = %s", name, shown);
            if (!g_ptr_array_find_with_equal_func(values, pair, g_str_equal, NULL))
                g_ptr_array_add(values, g_steal_pointer(&pair));
        }
    }
    g_ptr_array_add(values, NULL);
    return g_strjoinv(", ", (char **)values->pdata);
}

void machine_describe_failure(Machine *machine, const Instruction *instruction, BasicError error) {
    Failure *failure = &machine->failure;
    const CallSite *site = instruction->site;
    failure->error = failure->unsupported ? ERR_NONE : error;
    if (!failure->explanation)
        call_fail(&(Call){machine, instruction, site}, error, "%s", usual_reason(error));
    if (span_length(failure->span) == 0 && (site->expression || site->statement))
        failure->span = site->expression ? site->expression->span : site->statement->span;
    failure->values = describe_values(machine, instruction);
}

static void print_message(Machine *machine, BasicError error, LineNumber line) {
    g_autofree char *message =
        machine->dialect->long_error_messages
            ? g_strdup_printf("%s in %u", basic_error_message(error), line)
            : g_strdup_printf("?%s ERROR IN %u", basic_error_code(error) ?: "FC", line);
    machine_finish_line(machine);
    machine_write(machine, text_of(message));
}

static bool is_trapped(const Machine *machine) {
    return machine->trap.handler != NO_STATEMENT && machine->trap.culprit == NO_STATEMENT &&
           !machine->failure.unsupported;
}

void machine_raise(Machine *machine, const Instruction *instruction, BasicError error) {
    LineNumber line = machine->failure.line ?: machine_line(machine);
    if (is_trapped(machine)) {
        machine->trap = (ErrorTrap){machine->trap.handler, machine->statement, error, line};
        failure_clear(&machine->failure);
        machine_finish_statement(machine, instruction, machine->trap.handler);
        return;
    }
    machine_describe_failure(machine, instruction, error);
    machine->failure.line = line;
    if (!machine->failure.unsupported)
        print_message(machine, error, line);
    if (instruction->site->statement)
        machine_finish_statement(machine, instruction, machine->statement);
    machine->status = MACHINE_FAILED;
}

void machine_halt(Machine *machine, StatementId continuation) {
    bool is_wordy = machine->dialect->long_error_messages;
    if (is_wordy || machine->dialect->habits->finishes_line_before_break)
        machine_finish_line(machine);
    if (!is_wordy)
        console_newline(machine->console);
    g_autofree char *message =
        g_strdup_printf("%s %u", is_wordy ? "Break in" : "BREAK IN", machine_line(machine));
    machine_write(machine, text_of(message));
    machine->status = MACHINE_STOPPED;
    machine->continuation = continuation;
}
