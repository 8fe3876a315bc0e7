// Workspace named inside the strings of DRAW and PLAY, which the compiler never sees.
#include "grammars/number/convert.h"
#include "interp/builtins/call.h"

enum {
    SUBSCRIPT_DEPTH_LIMIT = 8,
    STRING_DESCRIPTOR_SIZE = 3,
};

typedef struct {
    Machine *machine;
    const char *at; // terminated
    int depth;
} Scanner;

static BasicError scan_variable(Scanner *scanner, Value *value);

// A number or a variable.
static BasicError scan_subscript(Scanner *scanner, int *subscript) {
    NumberSystem system = scanner->machine->dialect->numbers;
    Value value = value_initial(TYPE_SINGLE);
    size_t used = 0;
    if (g_ascii_isalpha(*scanner->at))
        TRY(scan_variable(scanner, &value));
    else
        TRY(number_read(system, scanner->at, strlen(scanner->at), &value.number, &used));
    scanner->at += used;
    return value.is_text ? ERR_TYPE_MISMATCH : number_to_integer(system, value.number, subscript);
}

// Starts at the opening bracket. `shape` is NULL for an array that does not exist, whose cells are all unset.
static BasicError scan_cell(Scanner *scanner, const ArrayShape *shape, gint32 *cell) {
    int subscripts[ARRAY_RANK_LIMIT] = {0};
    guint rank = 0;
    do {
        scanner->at++;
        TRY(scan_subscript(scanner, &subscripts[rank++]));
    } while (*scanner->at == ',' && rank < ARRAY_RANK_LIMIT);
    if (*scanner->at != ')' && *scanner->at != ']')
        return ERR_SYNTAX;
    scanner->at++;
    *cell = shape && shape->rank == rank ? array_shape_cell(shape, subscripts) : NO_CELL;
    return shape && *cell == NO_CELL ? ERR_SUBSCRIPT : ERR_NONE;
}

static BasicError scan_variable(Scanner *scanner, Value *value) {
    Machine *machine = scanner->machine;
    size_t length = strspn(scanner->at, G_CSET_A_2_Z G_CSET_DIGITS ".");
    if (!g_ascii_isalpha(*scanner->at) || scanner->depth == SUBSCRIPT_DEPTH_LIMIT)
        return ERR_ILLEGAL_FUNCTION_CALL;
    g_autofree char *stem = g_strndup(scanner->at, MIN(length, machine->dialect->significant_letters));
    Name name = {stem};
    scanner->at += length;
    if (*scanner->at && strchr("$%!#", *scanner->at))
        name.suffix = *scanner->at++;

    bool is_array = *scanner->at == '(' || *scanner->at == '[';
    ValuePlace place = {machine_find_variable(machine, &name, is_array), NO_CELL};
    scanner->depth++;
    if (is_array)
        TRY(scan_cell(scanner, machine_array_shape(machine, place.slot), &place.cell));
    scanner->depth--;
    *value = workspace_holds(&machine->workspace, place)
                 ? machine_fetch(machine, place)
                 : value_initial(type_table_resolve(&machine->types, &name));
    return ERR_NONE;
}

static BasicError read_variable(Machine *machine, MacroVariable variable, Value *value) {
    if (variable.is_pointer) {
        ValuePlace place;
        bool is_there =
            memory_place_at(machine, (guint8)variable.bytes[1] | (guint8)variable.bytes[2] << 8, &place);
        *value = is_there
                     ? machine_fetch(machine, place)
                     : value_initial(variable.bytes[0] == STRING_DESCRIPTOR_SIZE ? TYPE_STRING : TYPE_SINGLE);
        return ERR_NONE;
    }
    g_autofree char *spelling = g_strndup(variable.bytes, variable.length);
    Scanner scanner = {machine, spelling};
    TRY(scan_variable(&scanner, value));
    return *scanner.at ? ERR_ILLEGAL_FUNCTION_CALL : ERR_NONE;
}

static BasicError read_number(void *machine, MacroVariable variable, double *number) {
    Value value;
    TRY(read_variable(machine, variable, &value));
    if (value.is_text)
        return ERR_TYPE_MISMATCH;
    *number = number_to_double(value.number);
    return ERR_NONE;
}

static BasicError read_string(void *machine, MacroVariable variable, MacroString *string) {
    Value value;
    TRY(read_variable(machine, variable, &value));
    if (!value.is_text)
        return ERR_TYPE_MISMATCH;
    memcpy(string->bytes, value.text.bytes, value.text.length);
    string->length = value.text.length;
    return ERR_NONE;
}

MacroHost macro_host(Call *call) {
    return (MacroHost){read_number, read_string, call->machine};
}
