// From syntax nodes to commands. Whatever its punctuation, a command's arguments are laid out by its
// signature.
#include <string.h>

#include "grammars/ast/walk.h"
#include "grammars/parse/builder.h"

// The argument nodes by position; NULL where one is left out.
typedef struct {
    const Node *nodes[MAX_ITEMS];
    guint count;
    guint coordinate_count;
} Slots;

static void fill_slot(Slots *slots, const Node *node) {
    slots->count = MAX(slots->count, 1);
    slots->nodes[slots->count - 1] = node;
}

static void open_slot(Slots *slots) {
    if (slots->count == 0)
        fill_slot(slots, NULL);
    slots->nodes[slots->count++] = NULL;
}

static void gather(Slots *slots, const Node *first, Stmt *statement);

// What follows a comma is passed over.
static void gather_deleted_lines(Slots *slots, const Node *first) {
    for (const Node *node = first; node && node->token != TOKEN_COMMA; node = node->next) {
        if (node->token == TOKEN_MINUS)
            open_slot(slots);
        else if (node_is_expression(node))
            fill_slot(slots, node);
    }
}

static void gather_coordinates(Slots *slots, const Node *node, Stmt *statement) {
    statement->command.relative[slots->coordinate_count > 0] = node->child->token == TOKEN_STEP;
    gather(slots, node->child, statement);
    slots->coordinate_count = slots->count;
}

static void gather(Slots *slots, const Node *first, Stmt *statement) {
    for (const Node *node = first; node; node = node->next) {
        if (node_is_expression(node) || node->rule == RULE_FILE_NUMBER || node->token == TOKEN_ACTION) {
            fill_slot(slots, node);
        } else if (node->rule == RULE_COORDINATES) {
            gather_coordinates(slots, node, statement);
        } else if (node->rule == RULE_ARGUMENTS) {
            if (slots->count)
                open_slot(slots);
            gather(slots, node->child, statement);
        } else if (node->rule == RULE_EDITING_COMMAND) { // CHAIN's DELETE, with or without ALL before it
            while (slots->count < 4)
                open_slot(slots);
            gather_deleted_lines(slots, node->child);
        } else if (node->token == TOKEN_TO && slots->count == 0 && statement->command.id == COMMAND_HPLOT) {
            open_slot(slots);
            open_slot(slots);
        } else if (node->token == TOKEN_MINUS && slots->count == 0 &&
                   (statement->command.id == COMMAND_LINE || statement->command.id == COMMAND_LINE_PEN)) {
            open_slot(slots);
            open_slot(slots);
            slots->coordinate_count = 2;
        } else if (node->token == TOKEN_COMMA || node->token == TOKEN_MINUS || node->token == TOKEN_TO ||
                   node->token == TOKEN_AS || node->token == TOKEN_PLACE ||
                   (node->token == TOKEN_EQUALS && slots->count)) {
            open_slot(slots);
        }
    }
}

static const Node *find_child(const Node *node, Token token) {
    const Node *child = node->child;
    while (child && child->token != token)
        child = child->next;
    return child;
}

// The one of `choices`, which end at KW_NONE, that `node` spells.
static Keyword build_option(Builder *builder, const Node *node, const Keyword *choices) {
    g_autofree char *spelling = program_spelling(builder->program, node->span);
    while (*choices && strcmp(keyword_spelling(*choices), spelling) != 0)
        choices++;
    if (!*choices || has_small_word(builder, node->span))
        builder_reject(builder, node);
    return *choices;
}

static const Keyword *options_of(Command command, guint position) {
    static const Keyword pen[] = {KW_PSET, KW_PRESET, KW_NONE};
    static const Keyword get_rectangle[] = {KW_G, KW_NONE};
    static const Keyword put_rectangle[] = {KW_PSET, KW_PRESET, KW_AND, KW_OR, KW_NOT, KW_NONE};
    static const Keyword line[] = {KW_B, KW_BF, KW_NONE};
    static const Keyword put[] = {KW_PSET, KW_PRESET, KW_AND, KW_OR, KW_XOR, KW_NONE};
    static const Keyword chain[] = {KW_ALL, KW_NONE};
    static const Keyword save[] = {KW_A, KW_P, KW_NONE};
    static const Keyword load[] = {KW_R, KW_NONE};
    switch (command) {
    case COMMAND_LINE: return line;
    case COMMAND_LINE_PEN: return position == 4 ? pen : line;
    case COMMAND_GET_RECTANGLE: return get_rectangle;
    case COMMAND_PUT_RECTANGLE: return put_rectangle;
    case COMMAND_PUT_IMAGE: return put;
    case COMMAND_CHAIN: return chain;
    case COMMAND_SAVE_TAPE:
    case COMMAND_SAVE: return save;
    default: return load;
    }
}

// Takes the next of OPEN's options if it is `keyword`.
static bool accept_option(Builder *builder, const Node **option, Keyword keyword) {
    if (!*option || (*option)->token != TOKEN_OPEN_OPTION)
        return false;
    g_autofree char *spelling = program_spelling(builder->program, (*option)->span);
    if (strcmp(keyword_spelling(keyword), spelling) != 0)
        return false;
    *option = (*option)->next;
    return true;
}

// READ | WRITE | READ WRITE
static FileRights build_rights(Builder *builder, const Node **option) {
    FileRights rights = accept_option(builder, option, KW_READ) ? RIGHT_READ : 0;
    rights |= accept_option(builder, option, KW_WRITE) ? RIGHT_WRITE : 0;
    if (!rights && *option)
        builder_reject(builder, *option);
    return rights;
}

// (FOR mode)? (ACCESS rights)? (SHARED | LOCK rights)?
static void build_open_options(Builder *builder, const Node *node, Stmt *statement) {
    static const Keyword modes[] = {KW_INPUT, KW_OUTPUT, KW_APPEND, KW_RANDOM, KW_NONE};
    const Node *option = find_child(node, TOKEN_OPEN_OPTION);
    statement->command.word = KW_RANDOM;
    if (accept_option(builder, &option, KW_FOR) && option) {
        statement->command.word = build_option(builder, option, modes);
        option = option->next;
    }
    if (accept_option(builder, &option, KW_ACCESS))
        statement->command.access = build_rights(builder, &option);
    if (accept_option(builder, &option, KW_SHARED))
        statement->command.sharing = RIGHTS_SHARED;
    else if (accept_option(builder, &option, KW_LOCK))
        statement->command.sharing = build_rights(builder, &option);
    if (option && option->token == TOKEN_OPEN_OPTION)
        builder_reject(builder, option);
}

// Some keywords stand for several commands, told apart by their punctuation.
static Command choose_variant(Command usual, const Node *node, const Slots *slots) {
    if ((usual == COMMAND_GET_IMAGE || usual == COMMAND_GET_RECTANGLE) && !slots->coordinate_count)
        return COMMAND_GET_RECORD;
    if ((usual == COMMAND_PUT_IMAGE || usual == COMMAND_PUT_RECTANGLE) && !slots->coordinate_count)
        return COMMAND_PUT_RECORD;
    if (usual == COMMAND_OPEN && !find_child(node, TOKEN_AS))
        return COMMAND_OPEN_SHORT;
    if (usual == COMMAND_WIDTH && slots->count && slots->nodes[0] &&
        slots->nodes[0]->rule == RULE_FILE_NUMBER)
        return COMMAND_WIDTH_FILE;
    return usual;
}

// WIDTH ,25 leaves out what its signature otherwise requires.
static bool needs_count_check(const Stmt *statement) {
    return statement->command.id != COMMAND_WIDTH || statement->command.arguments.count != 2;
}

static void check_shape(Builder *builder, const Node *node, const Slots *slots, const Stmt *statement) {
    Command id = statement->command.id;
    bool bare = slots->count == 0 && (statement->keyword == KW_VIEW || statement->keyword == KW_WINDOW);
    guint bracketed = id == COMMAND_PSET_POINT || id == COMMAND_PRESET_POINT ? MAX(slots->count, 2)
                                                                             : command_coordinate_count(id);
    bool steps = (statement->command.relative[0] || statement->command.relative[1]) &&
                 !builder->program->dialect->extended_statements;
    if ((slots->coordinate_count != bracketed && !bare) || steps) {
        const Node *operand = node->child->next;
        builder_fault(builder, operand ? (Fault){FAULT_UNEXPECTED, operand->span.start}
                                       : (Fault){FAULT_INCOMPLETE, node->span.end});
    }
    bool may_end_in_comma = id == COMMAND_LOCATE || id == COMMAND_EDITING || id == COMMAND_OPEN_BY_MODE ||
                            id == COMMAND_WIDTH || id == COMMAND_CHAIN;
    if (slots->count && !slots->nodes[slots->count - 1] && !may_end_in_comma)
        builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
    if (needs_count_check(statement))
        check_argument_count(builder, node, statement->keyword, command_signature(id),
                             statement->command.arguments);
}

// An argument must follow each separator, and the separators must be these: `A` is AT and `T` is TO. The
// statement may end where there is a `|`, and a final `*` goes back to the first `T`.
static void check_separators(Builder *builder, const Node *node, const char *pattern) {
    const Node *child = node->child->next;
    const char *repeat = strchr(pattern, 'T');
    if (repeat && child && child->token == TOKEN_TO) {
        pattern = repeat + 1;
        child = child->next;
    }
    for (; child && node_is_expression(child); child = child->next->next) {
        if (!child->next && (*pattern == '|' || !*pattern))
            return;
        if (!child->next)
            break;
        pattern += *pattern == '|';
        pattern = *pattern == '*' && repeat ? repeat : pattern;
        Token wanted = *pattern == 'A' ? TOKEN_PLACE : *pattern == 'T' ? TOKEN_TO : TOKEN_COMMA;
        if (!*pattern++ || child->next->token != wanted) {
            builder_reject(builder, child->next);
            return;
        }
    }
    builder_fault(builder, child && !node_is_expression(child) ? (Fault){FAULT_UNEXPECTED, child->span.start}
                                                               : (Fault){FAULT_INCOMPLETE, node->span.end});
}

static bool has_commas_in_range(Command id) {
    return id == COMMAND_LOCK || id == COMMAND_UNLOCK || id == COMMAND_HLIN || id == COMMAND_VLIN ||
           id == COMMAND_HPLOT || id == COMMAND_DRAW_SHAPE;
}

// What the grammar allows any command, and these refuse.
static void check_peculiar_shape(Builder *builder, const Node *node, const Slots *slots,
                                 const Stmt *statement) {
    const Node *first = node->child->next;
    const Node *comma = find_child(node, TOKEN_COMMA);
    if (comma && node->rule == RULE_RANGE_COMMAND && !has_commas_in_range(statement->command.id))
        builder_reject(builder, comma);
    switch (statement->command.id) {
    case COMMAND_CLEAR_EXTENDED:
        if (slots->count == 4 && !builder->program->dialect->clear_sizes_video)
            builder_fault(builder, (Fault){FAULT_NOT_IN_DIALECT, node->span.start, statement->keyword});
        break;
    case COMMAND_HLIN:
    case COMMAND_VLIN: check_separators(builder, node, ",A"); break;
    case COMMAND_HPLOT: check_separators(builder, node, ",|T,|*"); break;
    case COMMAND_DRAW_SHAPE: check_separators(builder, node, "|A,"); break;
    case COMMAND_CLEAR:
        if (first && builder->program->dialect->runtime->strings_share_free_memory)
            builder_reject(builder, first);
        break;
    case COMMAND_EXEC:
        if (!first && (statement->keyword == KW_SYS || statement->keyword == KW_CALL))
            builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
        break;
    case COMMAND_CLOSE:
        if (first && first->token == TOKEN_COMMA)
            builder_reject(builder, first);
        break;
    case COMMAND_KEY: // a bracket makes it KEY(n) ON
        if (first && (first->token == TOKEN_COMMA || builder->program->text[first->span.start] == '('))
            builder_reject(builder, first->next ?: first);
        break;
    case COMMAND_MID: // nothing may come before its bracket
        if (builder->program->dialect->forms && builder->program->text[node->child->span.end] != '(')
            builder_reject(builder, first);
        break;
    case COMMAND_OPTION_BASE:
        if (first && first->token != TOKEN_NUMBER)
            builder_reject(builder, first);
        break;
    case COMMAND_COLOR_PEN:
    case COMMAND_PMODE:
    case COMMAND_SCREEN_SET:
    case COMMAND_SCREEN:
        if (!first)
            builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
        break;
    case COMMAND_CIRCLE_TURNS: // only the colour may be left out
        for (guint i = 4; i + 1 < slots->count; i++) {
            if (!slots->nodes[i] && slots->nodes[i + 1])
                builder_reject(builder, slots->nodes[i + 1]);
        }
        break;
    case COMMAND_LINE_PEN:
        if (slots->count < 5 || !slots->nodes[4])
            builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
        break;
    default: break;
    }
}

// On a PC, CLS, LOCATE and WIDTH may have a comma after their last argument.
static void drop_spare_comma(const Builder *builder, Slots *slots, Command id) {
    bool allows_it = (id == COMMAND_CLS || id == COMMAND_LOCATE || id == COMMAND_WIDTH) &&
                     builder->program->dialect->extended_statements;
    if (!allows_it || slots->count != signature_allowed_count(command_signature(id)) + 1 ||
        slots->nodes[slots->count - 1])
        return;
    while (slots->count > 0 && !slots->nodes[slots->count - 1])
        slots->count--;
}

static void build_arguments(Builder *builder, const Slots *slots, Stmt *statement) {
    const Expr *arguments[MAX_ITEMS];
    for (guint i = 0; i < slots->count; i++) {
        const Node *node = slots->nodes[i];
        ParameterKind kind = command_parameter(statement->command.id, i);
        arguments[i] = NULL;
        if (node && kind == PARAMETER_WORD)
            *(statement->command.word ? &statement->command.second_word : &statement->command.word) =
                build_option(builder, node, options_of(statement->command.id, i));
        else if (node && node->token == TOKEN_ACTION)
            builder_reject(builder, node);
        else if (node)
            arguments[i] = build_argument(builder, node, kind);
    }
    statement->command.arguments = builder_list(builder, arguments, slots->count);
}

// command_keyword expression? (ON | OFF | STOP | LIST)
static void build_switch(Builder *builder, const Node *node, Stmt *statement) {
    const Node *state = find_child(node, TOKEN_SWITCH);
    Keyword word = builder_word(builder, state)->keyword;
    bool numbered = state != node->child->next;
    bool on_or_off = word == KW_ON || word == KW_OFF;
    bool fits = false;
    switch (statement->keyword) {
    case KW_KEY: fits = on_or_off || word == (numbered ? KW_STOP : KW_LIST); break;
    case KW_STRIG: fits = on_or_off || (numbered && word == KW_STOP); break;
    case KW_COM: fits = numbered && word != KW_LIST; break;
    case KW_PEN:
    case KW_PLAY:
    case KW_TIMER: fits = !numbered && word != KW_LIST; break;
    case KW_AUDIO:
    case KW_MOTOR:
    case KW_VERIFY:
        fits = on_or_off && !numbered && builder_word(builder, node->child)->command == COMMAND_SWITCH;
        break;
    case KW_BEEP:
    case KW_SOUND:
        fits = on_or_off && !numbered;
        if (fits && !builder->program->dialect->has_sound_switches)
            builder_fault(builder, (Fault){FAULT_NOT_IN_DIALECT, state->span.start, statement->keyword});
        break;
    default: break;
    }
    if (!fits || (numbered && node->child->next->rule != RULE_BRACKETED))
        builder_reject(builder, state);
    statement->command.id = COMMAND_SWITCH;
    statement->command.word = word;
    statement->command.arguments = build_expression_list(builder, node->child);
}

// END, STOP, WHILE and WEND are shaped like commands.
static void build_control_word(Builder *builder, const Node *node, Stmt *statement) {
    const Node *extra = node->child->next;
    switch (statement->keyword) {
    case KW_END: statement->kind = STMT_END; break;
    case KW_STOP: statement->kind = STMT_STOP; break;
    case KW_WEND: statement->kind = STMT_WEND; break;
    default:
        statement->kind = STMT_WHILE;
        if (!extra) {
            builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
        } else if (statement->keyword == KW_WHILE && node_is_expression(extra)) {
            statement->branch.condition = build_expression(builder, extra);
            extra = extra->next;
        }
    }
    if (extra)
        builder_reject(builder, extra);
}

// MID$(variable, start, length?) = replacement
static void place_replacement_last(Slots *slots) {
    if (slots->count == 3) {
        slots->nodes[slots->count++] = slots->nodes[2];
        slots->nodes[2] = NULL;
    }
}

void build_command(Builder *builder, const Node *node, Stmt *statement) {
    statement->kind = STMT_COMMAND;
    if (node->rule == RULE_SWITCH_COMMAND) {
        build_switch(builder, node, statement);
        return;
    }
    if (has_small_word(builder, node->child->span))
        builder_reject(builder, node->child);
    for (const Node *word = node->child->next; word; word = word->next) {
        if (word->token == TOKEN_AS && has_small_word(builder, word->span))
            builder_reject(builder, word);
    }
    Command usual = builder_word(builder, node->child)->command;
    if (!usual) {
        build_control_word(builder, node, statement);
        return;
    }
    Slots slots;
    slots.count = slots.coordinate_count = 0;
    statement->command.id = usual;
    if (usual == COMMAND_SWITCH) // it lacks its ON or OFF
        builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
    if (usual == COMMAND_DISK)
        return;
    gather(&slots, node->child->next, statement);
    statement->command.id = choose_variant(usual, node, &slots);
    if (usual == COMMAND_MID) {
        builder_require_extended(builder, node, KW_MID);
        place_replacement_last(&slots);
        if (slots.count < 4)
            builder_reject(builder, find_child(node, TOKEN_EQUALS));
    } else if (statement->command.id == COMMAND_OPEN) {
        build_open_options(builder, node, statement);
    }

    drop_spare_comma(builder, &slots, usual);
    check_peculiar_shape(builder, node, &slots, statement);
    build_arguments(builder, &slots, statement);
    check_shape(builder, node, &slots, statement);
    check_strict_form(builder, statement);
}
