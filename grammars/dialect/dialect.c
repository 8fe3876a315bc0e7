#include "grammars/dialect/dialect.h"

#include <string.h>

#include "grammars/dialect/builtins.h"

bool dialect_has_symbol(const Dialect *dialect, char symbol) {
    return symbol && strchr(dialect->symbols, symbol);
}

bool dialect_has_stub(const Dialect *dialect, Keyword keyword) {
    for (const Keyword *stub = dialect->stub_keywords; stub && *stub; stub++) {
        if (*stub == keyword)
            return true;
    }
    return false;
}

size_t pi_length(Text text) {
    static const char *const spellings[] = {"~", "{pi}", "{126}", "{255}", "\xff"};
    for (guint i = 0; i < G_N_ELEMENTS(spellings); i++) {
        size_t length = strlen(spellings[i]);
        if (text.length >= length && g_ascii_strncasecmp(text.bytes, spellings[i], length) == 0)
            return length;
    }
    return 0;
}

size_t repeat_length(Text text) {
    size_t at = 1;
    while (at < text.length && g_ascii_isdigit(text.bytes[at]))
        at++;
    if (at == 1 || at + 3 >= text.length || text.bytes[0] != '[' || text.bytes[at++] != '"')
        return 0;
    if (text.bytes[at++] == '[') {
        while (at < text.length && text.bytes[at] != '"')
            at++;
    }
    return at + 2 <= text.length && text.bytes[at] == '"' && text.bytes[at + 1] == ']' ? at + 2 : 0;
}

size_t dialect_string_length(const Dialect *dialect, Text text) {
    size_t at = 1;
    while (at < text.length && text.bytes[at] != '"') {
        bool may_repeat = text.bytes[at] == '[' && dialect->notation;
        at += may_repeat ? repeat_length((Text){text.bytes + at, text.length - at}) ?: 1 : 1;
    }
    return MIN(at + 1, text.length);
}

double dialect_unsigned_address(const Dialect *dialect, double address) {
    return address < 0 && dialect->numbers & NUMBERS_WRAPPED_ADDRESSES ? address + 0x10000 : address;
}

const NamedAddress *dialect_address(const Dialect *dialect, double address) {
    return named_address_in(dialect->addresses, dialect_unsigned_address(dialect, address));
}

const NamedAddress *named_address_in(const NamedAddress *table, double address) {
    for (const NamedAddress *named = table; named && named->name; named++) {
        if (address >= named->address && address < named->address + named->size)
            return named;
    }
    return NULL;
}

static const ArgumentRange usual_ranges[] = {
    {FUNCTION_CHR, 0, 0, 0, 255, "code"},
    {FUNCTION_INSTR, 0, 0, 1, 255, "start"},
    {FUNCTION_LEFT, 0, 1, 0, 255, "length"},
    {FUNCTION_MID, 0, 1, 1, 255, "start"},
    {FUNCTION_MID, 0, 2, 0, 255, "length"},
    {FUNCTION_RIGHT, 0, 1, 0, 255, "length"},
    {FUNCTION_SPACE, 0, 0, 0, 255, "length"},
    {FUNCTION_STRING, 0, 0, 0, 255, "length"},
    {0, COMMAND_MID, 1, 1, 255, "start"},
    {0, COMMAND_POKE, 1, 0, 255, "value"},
    {0},
};

const ArgumentRange *dialect_argument_range(const Dialect *dialect, Function function, Command command,
                                            guint position) {
    const ArgumentRange *tables[] = {dialect->ranges, usual_ranges};
    if (command == COMMAND_HPLOT)
        position %= 2;
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const ArgumentRange *range = tables[i]; range && range->role; range++) {
            if (range->function == function && range->command == command && range->position == position)
                return range;
        }
    }
    return NULL;
}

char *dialect_word_error(const Dialect *dialect, BasicError error) {
    const Messages *messages = &dialect->messages;
    const char *name = messages->error_name(error);
    return name ? g_strconcat(messages->before_error, name, messages->after_error, NULL) : NULL;
}

static const struct {
    ResultKind result;
    Signature signature;
} functions[] = {
#define X(name, result, signature) [FUNCTION_##name] = {RESULT_##result, signature},
    FUNCTIONS(X)
#undef X
};

static const struct {
    guint coordinate_count;
    Signature signature;
} commands[] = {
#define X(name, coordinates, signature) [COMMAND_##name] = {coordinates, signature},
    COMMANDS(X)
#undef X
};

Signature function_signature(Function function) {
    return functions[function].signature;
}

ResultKind function_result(Function function) {
    return functions[function].result;
}

Signature command_signature(Command command) {
    return commands[command].signature;
}

guint command_coordinate_count(Command command) {
    return commands[command].coordinate_count;
}

ParameterKind signature_parameter(Signature signature, guint position) {
    for (const char *letter = signature; *letter; letter++) {
        if (*letter != '|' && (position-- == 0 || letter[1] == '*'))
            return (ParameterKind)*letter;
    }
    return PARAMETER_NONE;
}

guint signature_required_count(Signature signature) {
    return strcspn(signature, "|*");
}

guint signature_allowed_count(Signature signature) {
    return strchr(signature, '*') ? G_MAXUINT : strlen(signature) - (strchr(signature, '|') != NULL);
}

const MemoryRegion *dialect_region(const Dialect *dialect, double address) {
    address = dialect_unsigned_address(dialect, address);
    for (const MemoryRegion *region = dialect->regions; region && region->kind; region++) {
        if (address >= region->first && address <= region->last)
            return region;
    }
    return NULL;
}
