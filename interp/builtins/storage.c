// Arrays, and the statements that change what variables there are.
#include "grammars/number/convert.h"
#include "grammars/number/early.h"
#include "interp/builtins/call.h"

enum {
    IMPLIED_BOUND = 10
};

typedef struct {
    SlotId slot;
    guint rank;
    int values[ARRAY_RANK_LIMIT];
} Subscripts;

static const char *ordinal(guint position, guint rank) {
    static const char *const words[] = {"the first", "the second", "the third", "the fourth"};
    if (rank == 1)
        return "the";
    return position < G_N_ELEMENTS(words) ? words[position] : "a";
}

static BasicError take_subscripts(Call *call, Subscripts *subscripts) {
    guint rank = call->site->expression->operands.count;
    subscripts->slot = call->site->arguments[0].slot;
    subscripts->rank = rank;
    if (rank > ARRAY_RANK_LIMIT)
        return call_fail(call, ERR_OUT_OF_MEMORY, "an array can have %d dimensions at most",
                         ARRAY_RANK_LIMIT);
    for (guint i = 0; i < rank; i++) {
        subscripts->values[i] = take_integer(call, i + 1);
        if (call->error)
            return call_fail(call, call->error, "%s subscript is outside 0 to 32767", ordinal(i, rank));
        if (subscripts->values[i] < 0)
            return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "%s subscript is negative", ordinal(i, rank));
    }
    return ERR_NONE;
}

// NULL if there is no room.
static Array *make_array(Machine *machine, const Subscripts *bounds, bool is_declared) {
    Array *array = workspace_dimension(&machine->workspace, machine->dialect, bounds->slot, bounds->values,
                                       bounds->rank);
    if (array && machine->dialect->runtime->limits_memory && heap_overflows(machine)) {
        workspace_erase(&machine->workspace, bounds->slot);
        return NULL;
    }
    if (array) {
        array->line = machine->is_direct ? 0 : machine_line(machine);
        array->is_declared = is_declared;
    }
    return array;
}

static Array *imply_array(Machine *machine, Subscripts subscripts) {
    for (guint i = 0; i < subscripts.rank; i++)
        subscripts.values[i] = IMPLIED_BOUND;
    return make_array(machine, &subscripts, false);
}

static BasicError fail_for_room(Call *call) {
    if (call_traits(call)->limits_memory)
        return call_fail(call, ERR_OUT_OF_MEMORY,
                         "the program and its variables don't fit in the machine's memory");
    return call_fail(call, ERR_OUT_OF_MEMORY, "the arrays would take over %d KB", ARRAY_MEMORY_LIMIT / 1024);
}

// Level II counts an array's bytes in 16 bits, and blames the subscripts when that overflows.
static BasicError fail_for_array(Call *call, const Subscripts *bounds, bool is_implied) {
    double bytes = (double)number_stored_size(call_system(call), call->site->arguments[0].type);
    for (guint i = 0; i < bounds->rank; i++)
        bytes *= (is_implied ? IMPLIED_BOUND : bounds->values[i]) + 1;
    if (numbers_are_early(call_system(call)) && bytes > G_MAXUINT16)
        return call_fail(call, ERR_SUBSCRIPT, "the array would take over 64 KB");
    return fail_for_room(call);
}

BasicError run_allocate(Call *call) {
    Workspace *workspace = &call->machine->workspace;
    double *place = &workspace->slots[call->site->detail].number;
    if (*place != 0)
        return ERR_NONE;
    *place = ++workspace->variable_count;
    return heap_overflows(call->machine) ? fail_for_room(call) : ERR_NONE;
}

static char *describe_origin(const Array *array) {
    return g_strdup_printf(array->is_declared ? "set by DIM on line %u"
                                              : "set by its use without a DIM on line %u",
                           array->line);
}

static BasicError fail_subscripts(Call *call, const Array *array, const Subscripts *subscripts) {
    const ArrayShape *shape = &array->shape;
    g_autofree char *origin = describe_origin(array);
    if (shape->rank != subscripts->rank)
        return call_fail(call, ERR_SUBSCRIPT, "the number of dimensions is %u, %s", shape->rank, origin);
    for (guint i = 0; i < shape->rank; i++) {
        int bound = shape->base + shape->extents[i] - 1;
        if (subscripts->values[i] > bound)
            return call_fail(call, ERR_SUBSCRIPT, "%s subscript is past %d, %s", ordinal(i, shape->rank),
                             bound, origin);
    }
    return call_fail(call, ERR_SUBSCRIPT, "subscripts start at 1, by OPTION BASE");
}

static BasicError take_element(Call *call, ValuePlace *place) {
    Subscripts subscripts;
    TRY(take_subscripts(call, &subscripts));
    const Array *array =
        call->machine->workspace.slots[subscripts.slot].array ?: imply_array(call->machine, subscripts);
    if (!array)
        return fail_for_array(call, &subscripts, true);
    gint32 cell =
        array->shape.rank == subscripts.rank ? array_shape_cell(&array->shape, subscripts.values) : NO_CELL;
    *place = (ValuePlace){subscripts.slot, cell};
    return cell == NO_CELL ? fail_subscripts(call, array, &subscripts) : ERR_NONE;
}

BasicError run_load_element(Call *call) {
    ValuePlace place = {0};
    return take_element(call, &place) ?: give_value(call, machine_fetch(call->machine, place));
}

BasicError run_store_element(Call *call) {
    ValuePlace place = {0};
    TRY(take_element(call, &place));
    machine_store(call->machine, place, take_value(call, call->site->count - 1));
    return ERR_NONE;
}

BasicError run_place_element(Call *call) {
    return take_element(call, &call->machine->workspace.slots[call->site->result.slot].place);
}

BasicError run_place_whole(Call *call) {
    call->machine->workspace.slots[call->site->result.slot].place = (ValuePlace){call->site->detail, NO_CELL};
    return ERR_NONE;
}

BasicError run_dim(Call *call) {
    Subscripts bounds = {0};
    TRY(take_subscripts(call, &bounds));
    const Array *existing = call->machine->workspace.slots[bounds.slot].array;
    if (existing) {
        g_autofree char *origin = describe_origin(existing);
        return call_fail(call, ERR_DUPLICATE_DEFINITION, "the array already has a size, %s", origin);
    }
    for (guint i = 0; i < bounds.rank; i++) {
        if (bounds.values[i] < call->machine->workspace.base)
            return call_fail(call, ERR_SUBSCRIPT, "subscripts start at 1, by OPTION BASE");
    }
    return make_array(call->machine, &bounds, true) ? ERR_NONE : fail_for_array(call, &bounds, false);
}

// The machine changes its code when the statement is over.
BasicError run_deftype(Call *call) {
    const Stmt *statement = call->site->statement;
    TypeTable *types = &call->machine->types;
    for (guint letter = 0; letter < sizeof types->by_letter; letter++) {
        if (statement->deftype.letters >> letter & 1)
            types->by_letter[letter] = statement->deftype.type;
    }
    return call_jump(call, call->machine->statement + 1);
}

static BasicError erase(Call *call) {
    Machine *machine = call->machine;
    for (guint i = 0; i < call->site->count; i++) {
        ValuePlace place = take_place(call, i);
        TRY(call->error);
        if (!machine_array_shape(machine, place.slot))
            return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "there is no such array");
        workspace_erase(&machine->workspace, place.slot);
        memory_forget_array(&machine->memory, place.slot);
    }
    return ERR_NONE;
}

static BasicError option_base(Call *call) {
    Workspace *workspace = &call->machine->workspace;
    int base = take_integer(call, 0);
    if (call->error || !within(base, 0, 1))
        return ERR_SYNTAX;
    if (base != workspace->base && (workspace->base_is_fixed || workspace->array_bytes > 0))
        return call_fail(call, ERR_DUPLICATE_DEFINITION,
                         "the base can't change once it is set or an array exists");
    workspace->base = base;
    workspace->base_is_fixed = true;
    return ERR_NONE;
}

// A variable with a value exists, however it came by it.
BasicError check_presence(Call *call, ValuePlace place, bool creates) {
    Workspace *workspace = &call->machine->workspace;
    Value value = workspace_get(workspace, place);
    if ((value.is_text ? value.text.length > 0 : number_sign(value.number) != 0) || call->machine->is_direct)
        return ERR_NONE;
    SlotId flag = symbols_presence(workspace->symbols, place.slot);
    if (flag == NO_SLOT || workspace->slots[flag].number != 0)
        return ERR_NONE;
    workspace->slots[flag].number = creates;
    g_autofree char *name = machine_describe_place(call->machine, place);
    return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "%s does not exist until it is assigned", name);
}

static BasicError swap(Call *call) {
    Machine *machine = call->machine;
    ValuePlace first = take_place(call, 0);
    ValuePlace second = take_place(call, 1);
    TRY(call->error);
    if (call->site->arguments[0].type != call->site->arguments[1].type)
        return call_fail(call, ERR_TYPE_MISMATCH, "the two must have the same type");
    TRY(check_presence(call, second, true));
    char bytes[STRING_LIMIT];
    Value kept = machine_fetch(machine, first);
    if (kept.is_text)
        kept.text.bytes = memcpy(bytes, kept.text.bytes, kept.text.length);
    machine_store(machine, first, machine_fetch(machine, second));
    machine_store(machine, second, kept);
    return ERR_NONE;
}

// The sizes of string space, memory and stack are checked, and then not enforced.
BasicError run_clear(Call *call) {
    guint sizes[3] = {call->machine->string_space};
    for (guint i = 0; i < MIN(call->site->count, G_N_ELEMENTS(sizes)); i++) {
        if (is_given(call, i))
            sizes[i] = take_word(call, i);
    }
    TRY(call->error);
    if (!call_traits(call)->strings_share_free_memory)
        call->machine->string_space = sizes[0];
    machine_clear(call->machine);
    return call_jump(call, call->machine->statement + 1);
}

const Builtin storage_builtins[] = {
    {COMMAND(CLEAR) = run_clear},
    {COMMAND(ERASE) = erase},
    {COMMAND(OPTION_BASE) = option_base},
    {COMMAND(SWAP) = swap, OPCODE_SWAP, .work = 4},
    {0},
};
