// INPUT, LINE INPUT, and the question that RANDOMIZE asks. An item's instruction waits for an answer when it
// needs one, and runs again once the host has given it.
#include "grammars/number/convert.h"
#include "interp/builtins/call.h"

static bool is_at(const Answer *answer, char character) {
    return answer->position < answer->length && answer->bytes[answer->position] == character;
}

static void skip_blanks(Answer *answer) {
    while (is_at(answer, ' '))
        answer->position++;
}

// Where INPUT shares its scanner with READ, a colon ends an item as it would end a DATA statement.
static bool is_at_item_end(const Answer *answer, const Habits *habits) {
    return answer->position == answer->length || is_at(answer, ',') ||
           (!habits->input_checks_whole_line && is_at(answer, ':'));
}

// Stops at whatever ends the item.
static DataItem scan_item(Answer *answer, const Habits *habits) {
    skip_blanks(answer);
    DataItem item = {.quoted = is_at(answer, '"')};
    answer->position += item.quoted;
    item.bytes = answer->bytes + answer->position;
    for (; item.quoted ? answer->position < answer->length && !is_at(answer, '"')
                       : !is_at_item_end(answer, habits);
         item.length++)
        answer->position++;
    answer->position += item.quoted && is_at(answer, '"');
    skip_blanks(answer);
    item.malformed = !is_at_item_end(answer, habits);
    return item;
}

static bool item_suits(const Dialect *dialect, DataItem item, ValueType type) {
    Value value;
    return !convert_item(dialect, item, type, &value) &&
           (value.is_text || !number_convert(value.number, type, &value.number));
}

static bool whole_answer_suits(const Call *call) {
    const Machine *machine = call->machine;
    ExprList targets = call->site->statement->input.targets;
    Answer answer = machine->answer;
    for (guint i = 0; i < targets.count; i++) {
        if (i > 0 && !is_at(&answer, ','))
            return false;
        answer.position += i > 0;
        ValueType type = type_table_resolve(&machine->types, targets.items[i]->named.name);
        if (!item_suits(machine->dialect, scan_item(&answer, call_habits(call)), type))
            return false;
    }
    return answer.position == answer.length;
}

static BasicError redo(Call *call) {
    machine_finish_line(call->machine);
    machine_write_line(call->machine, text_of(call_habits(call)->redo_message));
    return call_jump(call, call->machine->statement);
}

BasicError run_input_prompt(Call *call) {
    const Stmt *statement = call->site->statement;
    if (is_given(call, 0))
        machine_write(call->machine, take_text(call, 0));
    if (statement->input.question_mark && statement->keyword != KW_LINE_INPUT)
        machine_write(call->machine, text_of("? "));
    return ERR_NONE;
}

// Brings the answer to the start of this item, or diverts.
static BasicError reach_item(Call *call) {
    Machine *machine = call->machine;
    Answer *answer = &machine->answer;
    bool is_first = call->site->detail == 0;
    if (answer->is_fresh) {
        answer->is_fresh = false;
        if (answer->length == 0 && call_habits(call)->empty_answer_skips_input)
            return call_jump(call, machine->statement + 1);
        return call_habits(call)->input_checks_whole_line && !whole_answer_suits(call) ? redo(call)
                                                                                       : ERR_NONE;
    }
    if (!is_first && is_at(answer, ',')) {
        answer->position++;
        return ERR_NONE;
    }
    if (!is_first)
        machine_write(machine, text_of("?? "));
    return call_wait(call, MACHINE_WANTS_ANSWER);
}

BasicError run_input_item(Call *call) {
    TRY(reach_item(call));
    Machine *machine = call->machine;
    Value value;
    BasicError error = convert_item(machine->dialect, scan_item(&machine->answer, call_habits(call)),
                                    call->site->result.type, &value);
    return error == ERR_SYNTAX ? redo(call) : error ?: give_value(call, value);
}

static BasicError take_whole_answer(Call *call, Text *text) {
    Answer *answer = &call->machine->answer;
    if (!answer->is_fresh)
        return call_wait(call, MACHINE_WANTS_ANSWER);
    answer->is_fresh = false;
    answer->position = answer->length;
    *text = (Text){answer->bytes, answer->length};
    return ERR_NONE;
}

BasicError run_input_line(Call *call) {
    if (call->site->result.type != TYPE_STRING)
        return ERR_TYPE_MISMATCH;
    Text text = text_of("");
    return take_whole_answer(call, &text) ?: give_text(call, text);
}

BasicError run_input_finish(Call *call) {
    const Answer *answer = &call->machine->answer;
    if (answer->position < answer->length)
        machine_write_line(call->machine, text_of("?EXTRA IGNORED"));
    return ERR_NONE;
}

static BasicError ask_for_seed(Call *call, Number *seed) {
    if (!call->machine->answer.is_fresh)
        machine_write(call->machine, text_of("Random number seed (-32768 to 32767)? "));
    Text text = text_of("");
    TRY(take_whole_answer(call, &text));
    TRY(number_read(call_system(call), text.bytes, text.length, seed, NULL));
    return number_convert(*seed, TYPE_INTEGER, seed);
}

BasicError run_randomize(Call *call) {
    Number seed;
    if (is_given(call, 0))
        seed = take_number(call, 0);
    else
        TRY(ask_for_seed(call, &seed));
    random_randomize(&call->machine->random, seed);
    return ERR_NONE;
}
