// READ and RESTORE.
#include "interp/builtins/call.h"

static BasicError convert_number(const Dialect *dialect, Text text, ValueType type, Number *number) {
    size_t used = 0;
    BasicError error = type == TYPE_DOUBLE
                           ? number_read_wide(text.bytes, text.length, number, &used)
                           : number_read(dialect->numbers, text.bytes, text.length, number, &used);
    while (used < text.length && text.bytes[used] == ' ')
        used++;
    return used < text.length ? ERR_SYNTAX : error;
}

BasicError convert_item(const Dialect *dialect, DataItem item, ValueType type, Value *value) {
    Text text = {item.length ? item.bytes : "", item.length};
    while (dialect->habits->trims_items && !item.quoted && text.length > 0 &&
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

BasicError run_read(Call *call) {
    Machine *machine = call->machine;
    const Program *program = machine_program(machine);
    DataPointer next = machine_data_pointer(machine);
    if (next.statement == program->statement_count)
        return call_fail(call, ERR_OUT_OF_DATA, "every DATA item has been read");
    const DataItem *item = &program->statements[next.statement].data.items[next.item];
    Value value;
    BasicError error = convert_item(machine->dialect, *item, call->site->result.type, &value);
    if (error == ERR_SYNTAX)
        return fail_item(call, next.statement, item);
    TRY(call_survive(call, error));
    TRY(give_value(call, value));
    machine->data = (DataPointer){next.statement, next.item + 1};
    machine->memory.data_address = NO_ADDRESS;
    return ERR_NONE;
}

// The line is looked up here because a guest's targets mean nothing in the program.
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
