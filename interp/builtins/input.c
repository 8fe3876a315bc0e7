// INPUT, LINE INPUT, and the question that RANDOMIZE asks. An item's instruction waits for an answer when it
// needs one, and runs again once the host has given it.
#include "grammars/number/convert.h"
#include "interp/builtins/call.h"
#include "interp/builtins/files/files.h"
#include "interp/state/strings.h"

static bool is_at(const Answer *answer, char character) {
    return answer->position < answer->length && answer->bytes[answer->position] == character;
}

static void skip_blanks(Answer *answer) {
    while (is_at(answer, ' '))
        answer->position++;
}

// Where INPUT shares its scanner with READ, a colon ends an item as it would end a DATA statement.
static bool is_at_item_end(const Answer *answer, const RuntimeTraits *runtime) {
    return answer->position == answer->length || is_at(answer, ',') ||
           (!runtime->input_checks_whole_line && is_at(answer, ':'));
}

// Stops at whatever ends the item.
static DataItem scan_item(Answer *answer, const RuntimeTraits *runtime) {
    skip_blanks(answer);
    DataItem item = {.quoted = is_at(answer, '"')};
    answer->position += item.quoted;
    item.bytes = answer->bytes + answer->position;
    for (; item.quoted ? answer->position < answer->length && !is_at(answer, '"')
                       : !is_at_item_end(answer, runtime);
         item.length++)
        answer->position++;
    answer->position += item.quoted && is_at(answer, '"');
    skip_blanks(answer);
    item.malformed = !is_at_item_end(answer, runtime);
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
        if (!item_suits(machine->dialect, scan_item(&answer, call_traits(call)), type))
            return false;
    }
    return answer.position == answer.length;
}

static BasicError redo(Call *call) {
    machine_finish_line(call->machine);
    machine_write_line(call->machine, text_of(call->machine->dialect->messages.redo));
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
        if (answer->length == 0 && call_traits(call)->empty_answer_skips_input)
            return call_jump(call, machine->statement + 1);
        return call_traits(call)->input_checks_whole_line && !whole_answer_suits(call) ? redo(call)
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

BasicError answer_take_item(Machine *machine, ValueType type, Value *value) {
    return convert_item(machine->dialect, scan_item(&machine->answer, machine->dialect->runtime), type,
                        value);
}

BasicError run_input_item(Call *call) {
    TRY(reach_item(call));
    Value value;
    BasicError error = answer_take_item(call->machine, call->site->result.type, &value);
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

// READ and RESTORE.

static BasicError convert_number(const Dialect *dialect, Text text, ValueType type, Number *number) {
    size_t used = 0;
    BasicError error = type == TYPE_DOUBLE
                           ? number_read_wide(dialect->numbers, text.bytes, text.length, number, &used)
                           : number_read(dialect->numbers, text.bytes, text.length, number, &used);
    while (used < text.length && text.bytes[used] == ' ')
        used++;
    return used < text.length ? ERR_SYNTAX : error;
}

BasicError convert_item(const Dialect *dialect, DataItem item, ValueType type, Value *value) {
    Text text = {item.length ? item.bytes : "", item.length};
    while (dialect->runtime->trims_items && !item.quoted && text.length > 0 &&
           text.bytes[text.length - 1] == ' ')
        text.length--;
    *value = value_initial(type);
    if (item.malformed || (item.quoted && type != TYPE_STRING))
        return ERR_SYNTAX;
    if (type != TYPE_STRING)
        return convert_number(dialect, text, type, &value->number);
    *value = value_of_text(text);
    return text.length > STRING_LIMIT ? ERR_STRING_TOO_LONG : ERR_NONE;
}

static BasicError fail_item(Call *call, StatementId holder, const DataItem *item) {
    Machine *machine = call->machine;
    const Program *program = machine_program(machine);
    LineNumber line = program_line_of(program, holder)->number;
    g_autofree char *quoted = program_quote(program, item->span);
    machine->failure.line = line;
    machine->failure.explanation =
        g_strdup_printf("the next DATA item, `%s` on line %u, %s", quoted, line,
                        item->malformed ? "goes on after its closing quote" : "is not a number");
    return ERR_SYNTAX;
}

static BasicError fail_at_end(Call *call, const Program *program) {
    guint count = 0;
    for (StatementId id = 0; id < program->statement_count; id++)
        count += program->statements[id].kind == STMT_DATA ? program->statements[id].data.count : 0;
    return call_fail(call, ERR_OUT_OF_DATA, "this reads item %u, and DATA has %u", count + 1, count);
}

BasicError run_read(Call *call) {
    Machine *machine = call->machine;
    const Program *program = machine_program(machine);
    DataPointer next = machine_data_pointer(machine);
    if (next.statement == program->statement_count)
        return fail_at_end(call, program);
    const DataItem *item = &program->statements[next.statement].data.items[next.item];
    Value value;
    BasicError error = convert_item(machine->dialect, *item, call->site->result.type, &value);
    if (error == ERR_SYNTAX && !value.is_text && machine->dialect->forms) // it keeps as much as made a number
        TRY(give_value(call, value));
    if (error == ERR_SYNTAX)
        return fail_item(call, next.statement, item);
    TRY(call_survive(call, error));
    TRY(give_value(call, value));
    if (value.is_text && call_traits(call)->limits_strings)
        strings_set_home(machine, (ValuePlace){call->site->result.slot, NO_CELL},
                         memory_image(machine)->addresses[item->span.start + item->quoted]);
    machine->data = (DataPointer){next.statement, next.item + 1};
    machine->memory.data_address = NO_ADDRESS;
    return ERR_NONE;
}

// The line is looked up here because a direct statement's targets mean nothing in the program.
BasicError run_restore(Call *call) {
    Machine *machine = call->machine;
    const TargetList *targets = &call->site->statement->targets;
    const Line *line =
        targets->count ? program_find_line(machine_program(machine), targets->items->number) : NULL;
    if (targets->count && !line)
        return check_target(call, &(Target){targets->items->number, NO_STATEMENT, targets->items->span});
    machine->data = (DataPointer){line ? line->first : 0};
    machine->memory.data_address = NO_ADDRESS;
    Span rest = call->site->statement->skipped;
    if (span_length(rest) == 0)
        return ERR_NONE;
    machine->failure.span = rest;
    return call_fail(call, ERR_SYNTAX, "this can't follow the line number");
}

// Single keys.

// A function key that has a text types it. The traps have already seen the keys that were typed ahead.
Key machine_next_key(Machine *machine) {
    bool is_scripted = machine->keyboard.typed_count == 0;
    Key key = keyboard_take(&machine->keyboard);
    if (is_scripted && events_claim_key(&machine->events, key))
        return KEY_NONE;
    const Hardware *hardware = machine->hardware;
    const char *text = hardware->klass->key_text ? hardware->klass->key_text(hardware, key) : "";
    if (!*text)
        return keyboard_apply_lock(&machine->keyboard, key);
    keyboard_expand(&machine->keyboard, text);
    return keyboard_take(&machine->keyboard);
}

// For a number it is read as an answer is, and a bad one is reported as if typed at the prompt.
BasicError give_character(Call *call, guint8 character) {
    Text text = {(const char *)&character, character != 0};
    if (call->site->result.type == TYPE_STRING)
        return give_text(call, text);
    if (g_ascii_isdigit(character) || strchr(" +-.E,:", character))
        return give_integer(call, MAX(g_ascii_digit_value(character), 0));
    call->machine->failure.omits_line = true;
    return call_fail(call, ERR_SYNTAX, "GET wants a digit for a numeric variable");
}

static BasicError poll_key(Call *call) {
    char character = key_character(machine_next_key(call->machine));
    return give_text(call, (Text){&character, character != 0});
}

// INPUT$ gathers its keys in the machine's answer, which lasts while it waits.
static BasicError wait_for_keys(Call *call) {
    Machine *machine = call->machine;
    guint count = take_ranged(call, 0, 1, STRING_LIMIT);
    TRY(call->error);
    Channel *channel = NULL;
    if (is_given(call, 1))
        TRY(take_channel(call, 1, MODES_READ, ERR_BAD_FILE_MODE, &channel));
    if (channel && channel->device != DEVICE_KEYBOARD)
        return give_characters(call, channel, count);
    if (machine->is_direct)
        return ERR_ILLEGAL_DIRECT;
    GatheredKeys *keys = &machine->gathered;
    while (keys->length < count) {
        if (keyboard_is_empty(&machine->keyboard))
            return call_wait(call, MACHINE_WANTS_KEY);
        Key key = machine_next_key(machine);
        if (key != KEY_NONE)
            keys->bytes[keys->length++] = key < KEY_SPECIAL ? key : 0;
    }
    keys->length = 0;
    return give_text(call, (Text){keys->bytes, count});
}

const Builtin key_builtins[] = {
    {FUNCTION(INKEY) = poll_key, .work = 2},
    {FUNCTION(INPUT) = wait_for_keys},

    {0},
};
