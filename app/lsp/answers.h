// What the server answers. Each result is floating; NULL without an error is JSON's null.
#pragma once

#include "app/lsp/protocol.h"

typedef struct {
    Document *document; // parsed
    GVariant *params;
    guint32 offset; // for a request that has a position
} Request;

// X(function, method, whether it has a position)
#define FEATURES(X)                                                                                          \
    X(actions, "textDocument/codeAction", false)                                                             \
    X(definition, "textDocument/definition", true)                                                           \
    X(highlights, "textDocument/documentHighlight", true)                                                    \
    X(hover, "textDocument/hover", true)                                                                     \
    X(outline, "textDocument/documentSymbol", false)                                                         \
    X(prepare_rename, "textDocument/prepareRename", true)                                                    \
    X(references, "textDocument/references", true)                                                           \
    X(rename, "textDocument/rename", true)                                                                   \
    X(tokens, "textDocument/semanticTokens/full", false)

#define X(name, method, has_position) GVariant *answer_##name(const Request *request, GError **error);
FEATURES(X)
#undef X

// diagnostics.c
GVariant *json_diagnostic(const Document *document, const Finding *finding);
GVariant *json_diagnostics(Document *document);

// tokens.c
GVariant *json_token_legend(void);

// What the cursor is on: a variable, or a line's number at its start or in a jump.
typedef struct {
    enum {
        SUBJECT_NONE,
        SUBJECT_VARIABLE,
        SUBJECT_LINE
    } kind;
    Span span;
    VariableId variable;
    LineNumber line;
} Subject;

// navigation.c
Subject subject_of(const Request *request);
