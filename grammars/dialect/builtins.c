#include "grammars/dialect/builtins.h"

#include <string.h>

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
