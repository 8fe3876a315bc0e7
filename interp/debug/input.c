#include "interp/debug/input.h"

#include "interp/debug/snippet.h"

enum {
    TEXT_OVERHEAD = 80 // a GBytes and the allocator's share
};

static const InputForm forms[] = {
#define X(name, word, number_limit, text_limit) [INPUT_##name] = {word, number_limit, text_limit},
    INPUT_KINDS(X)
#undef X
};

const InputForm *input_form(InputKind kind) {
    return &forms[kind];
}

bool input_kind_named(const char *word, InputKind *kind) {
    for (*kind = 0; *kind < G_N_ELEMENTS(forms); ++*kind) {
        if (strcmp(forms[*kind].word, word) == 0)
            return true;
    }
    return false;
}

void input_clear(Input *input) {
    g_clear_pointer(&input->text, g_bytes_unref);
}

size_t input_size(const Input *input) {
    return sizeof *input + (input->text ? g_bytes_get_size(input->text) + TEXT_OVERHEAD : 0);
}

static bool answer(Machine *machine, GBytes *line) {
    if (machine_status(machine) != MACHINE_WANTS_ANSWER)
        return false;
    machine_answer(machine, (Text){g_bytes_get_data(line, NULL), g_bytes_get_size(line)});
    return true;
}

static bool execute(Machine **machine, GBytes *statements, GError **error) {
    g_autoptr(Machine) trial = machine_copy(*machine);
    if (!snippet_execute(trial, statements, error))
        return false;
    machine_free(*machine);
    *machine = g_steal_pointer(&trial);
    return true;
}

// Running off the end takes no step, so it happens at once: otherwise one step would have two states.
static bool jump(Machine *machine, StatementId statement) {
    if (statement > machine_location(machine).program->statement_count)
        return false;
    machine_go_to(machine, statement);
    machine_run(machine, 0, NULL);
    return true;
}

static bool carry_on(Machine *machine) {
    if (machine_status(machine) != MACHINE_STOPPED)
        return false;
    machine_continue(machine);
    machine_run(machine, 0, NULL);
    return true;
}

bool input_apply(const Input *input, Machine **machine, GError **error) {
    switch (input->kind) {
    case INPUT_ANSWER:
    case INPUT_SCRIPTED_ANSWER: return answer(*machine, input->text);
    case INPUT_SCRIPTED_KEY: machine_script_key(*machine, input->number); break;
    case INPUT_PRESS: machine_press_key(*machine, input->number); break;
    case INPUT_RELEASE: machine_release_key(*machine); break;
    case INPUT_TAKE_KEY: machine_take_typed_key(*machine); break;
    case INPUT_TIME: machine_pass_time(*machine, input->number); break;
    case INPUT_EXECUTE: return execute(machine, input->text, error);
    case INPUT_JUMP: return jump(*machine, input->number);
    case INPUT_CONTINUE: return carry_on(*machine);
    }
    return true;
}
