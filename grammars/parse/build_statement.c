// From syntax nodes to statements, commands apart.
#include "grammars/listing/image.h"
#include "grammars/parse/builder.h"

static const Node *find_token(const Node *node, Token token) {
    while (node && node->token != token)
        node = node->next;
    return node;
}

// LET? variable '=' expression
static void build_assignment(Builder *builder, const Node *node, Stmt *statement) {
    const Node *target = node->child->token == TOKEN_LET ? node->child->next : node->child;
    const ReservedName *reserved = reserved_name_at(builder, target);
    if (reserved && reserved->command) {
        const Expr *value = build_expression(builder, target->next->next);
        statement->kind = STMT_COMMAND;
        statement->keyword = reserved->keyword;
        statement->command.id = reserved->command;
        statement->command.arguments = builder_list(builder, &value, 1);
        return;
    }
    statement->kind = STMT_LET;
    statement->let.target = build_variable(builder, target);
    statement->let.value = build_expression(builder, target->next->next);
}

static PrintItem build_print_item(Builder *builder, const Node *node) {
    if (node_is_expression(node))
        return (PrintItem){PRINT_VALUE, build_expression(builder, node)};
    if (!node->child)
        return (PrintItem){node->token == TOKEN_COMMA ? PRINT_COMMA : PRINT_SEMICOLON};
    Keyword keyword = builder_word(builder, node->child)->keyword;
    PrintItemKind kind = keyword == KW_USING ? PRINT_USING : keyword == KW_TAB ? PRINT_TAB : PRINT_SPC;
    return (PrintItem){kind, build_expression(builder, node->child->next)};
}

// WRITE's values and separators come by turns, and end in a value. So do those after USING, but that a
// separator may end them. `end` is where the statement ends.
static void check_alternation(Builder *builder, const Node *item, bool may_end_in_separator, guint32 end) {
    bool wants_value = true;
    bool has_value = false;
    for (; item; item = item->next, wants_value = !wants_value) {
        if (wants_value ? !node_is_expression(item)
                        : item->token != TOKEN_COMMA && item->token != TOKEN_SEMICOLON)
            builder_reject(builder, item);
        has_value = true;
    }
    if (wants_value && !(has_value && may_end_in_separator))
        builder_fault(builder, (Fault){FAULT_INCOMPLETE, end});
}

// Where PRINT# is a word of its own, its file is a plain expression, as CMD's is. Returns the first item.
static const Node *build_print_file(Builder *builder, const Node *node, Stmt *statement) {
    const Node *file = node->child->next;
    if (statement->keyword == KW_PRINT_FILE)
        statement->keyword = KW_PRINT;
    if (!file)
        builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
    else if (!node_is_expression(file))
        builder_reject(builder, file);
    else if (file->next && file->next->token != TOKEN_COMMA)
        builder_reject(builder, file->next);
    else
        statement->print.file = build_expression(builder, file);
    return file && file->next && !builder->faulted ? file->next->next : NULL;
}

// A further position starts a PRINT of its own. This appends the one before it.
static void start_further_print(Builder *builder, const Node *position, Stmt *statement) {
    if (!builder->program->dialect->print_at_repeats || statement->print.file ||
        statement->keyword != KW_PRINT)
        builder_reject(builder, position);
    Stmt further = {STMT_PRINT, KW_PRINT, statement->line, {position->span.start, statement->span.end}};
    statement->print.ends_line = false;
    statement->span = span_trim(builder->program->text, (Span){statement->span.start, position->span.start});
    g_array_append_val(builder->statements, *statement);
    *statement = further;
}

// ((file_number | print_position) ','?)? item*
static void build_print(Builder *builder, const Node *node, const Node *child, Stmt *statement) {
    statement->kind = STMT_PRINT;
    statement->print.ends_line = true;
    if (statement->keyword == KW_PRINT_FILE || statement->keyword == KW_CMD) {
        child = build_print_file(builder, node, statement);
    } else if (child && child->rule == RULE_FILE_NUMBER && builder->lexicon->by_keyword[KW_PRINT_FILE]) {
        builder_reject(builder, child);
        return;
    } else if (child && (child->rule == RULE_FILE_NUMBER || child->rule == RULE_PRINT_POSITION)) {
        const Expr **place = child->rule == RULE_FILE_NUMBER ? &statement->print.file : &statement->print.at;
        *place = build_expression(builder, child->child->next);
        statement->print.ends_line =
            !statement->print.at || !child->next || builder->program->dialect->print_at_repeats;
        if (builder->program->dialect->print_needs_item ? child->next && !child->next->next
                                                        : statement->print.file && !child->next)
            builder_fault(builder, (Fault){FAULT_INCOMPLETE, node->span.end});
        child = child->next ? child->next->next : NULL;
    }
    PrintItem items[MAX_ITEMS];
    guint count = 0;
    if (child && statement->keyword == KW_WRITE)
        check_alternation(builder, child, false, node->span.end);
    for (; child && child->rule != RULE_PRINT_POSITION; child = child->next) {
        if (child->rule == RULE_USING)
            check_alternation(builder, child->next, true, node->span.end);
        const Node *stray = stray_arguments(builder, child);
        if (stray && node_is_expression(stray->child->next) && !stray->child->next->next->next) {
            const Word *word = builder_word(builder, child->child);
            items[count++] = (PrintItem){PRINT_VALUE, build_call(builder, word->function, word->keyword,
                                                                 (ExprList){0}, child->child->span)};
            items[count] = build_print_item(builder, stray->child->next);
        } else {
            items[count] = build_print_item(builder, child);
        }
        statement->print.ends_line = items[count++].kind == PRINT_VALUE;
    }
    statement->print.items = arena_copy(&builder->program->arena, items, count * sizeof *items);
    statement->print.item_count = count;
    if (child) {
        start_further_print(builder, child, statement);
        build_print(builder, node, child, statement);
    }
}

// INPUT (file_number ',' | ';'? (string (';' | ','))?) variables
static void build_input(Builder *builder, const Node *node, Stmt *statement) {
    const Node *child = node->child->next;
    statement->kind = STMT_INPUT;
    statement->input.question_mark = statement->keyword == KW_INPUT;
    if (child->rule == RULE_FILE_NUMBER) {
        if (builder->lexicon->by_keyword[KW_INPUT_FILE])
            builder_reject(builder, child);
        statement->input.file = build_expression(builder, child->child->next);
        child = child->next;
    } else if (child->token == TOKEN_SEMICOLON) {
        builder_require_extended(builder, child, KW_INPUT);
        statement->input.stays_on_line = true;
        child = child->next;
    }
    if (child->token == TOKEN_STRING) {
        statement->input.prompt = build_expression(builder, child);
        child = child->next;
        if (child->token == TOKEN_COMMA) {
            builder_require_extended(builder, child, KW_INPUT);
            statement->input.question_mark = false;
        }
    }
    statement->input.targets = build_variable_list(builder, child);
    if (statement->keyword == KW_LINE_INPUT && statement->input.targets.count > 1)
        builder_reject(builder, find_token(child->next, TOKEN_COMMA));
}

// INPUT# expression (',' variable)+ and GET (file_number ',')? variables, which are shaped like commands.
static void build_listed_input(Builder *builder, const Node *node, Stmt *statement) {
    const Node *child = node->child->next;
    bool has_file =
        child && (statement->keyword == KW_GET ? child->rule == RULE_FILE_NUMBER : node_is_expression(child));
    if (has_file) {
        statement->input.file =
            build_expression(builder, statement->keyword == KW_GET ? child->child->next : child);
        child = child->next ? child->next->next : NULL;
    }
    check_alternation(builder, child, false, node->span.end);
    statement->kind = STMT_INPUT;
    statement->keyword = statement->keyword == KW_GET ? KW_GET : KW_INPUT;
    statement->input.targets = build_variable_list(builder, child);
}

// DEF FN name ('(' names ')')? '=' expression
static void build_def(Builder *builder, const Node *node, Stmt *statement) {
    const Node *name = node->child->next->next;
    const Node *equals = find_token(name, TOKEN_EQUALS);
    for (const Node *parameter = name->next; parameter != equals; parameter = parameter->next) {
        if (reserved_name_at(builder, parameter)) {
            builder_reject(builder, parameter);
            return;
        }
    }
    ExprList parts = build_expression_list(builder, name->next);
    Expr *head = build_named(builder, EXPR_USER_FUNCTION, name->span);
    head->operands = (ExprList){parts.items, parts.count - 1};
    head->span = span_trim(builder->program->text, (Span){node->child->next->span.start, equals->span.start});
    if (head->operands.count != 1 || head->named.name->suffix || parts.items[0]->named.name->suffix)
        builder_require_extended(builder, name, KW_FN);
    statement->kind = STMT_DEF_FN;
    statement->def_fn.head = head;
    statement->def_fn.body = parts.items[parts.count - 1];
}

static guint letter_index(Builder *builder, const Node *name) {
    if (span_length(name->span) != 1)
        builder_reject(builder, name);
    return g_ascii_toupper(builder->program->text[name->span.start]) - 'A';
}

// deftype_keyword letter_range (',' letter_range)*
static void build_deftype(Builder *builder, const Node *node, Stmt *statement) {
    statement->kind = STMT_DEFTYPE;
    statement->deftype.type = statement->keyword == KW_DEFINT   ? TYPE_INTEGER
                              : statement->keyword == KW_DEFSNG ? TYPE_SINGLE
                              : statement->keyword == KW_DEFDBL ? TYPE_DOUBLE
                                                                : TYPE_STRING;
    for (const Node *before = node->child; before; before = before->next->next) {
        const Node *from = before->next->child;
        guint first = letter_index(builder, from);
        guint last = from->next ? letter_index(builder, from->next->next) : first;
        if (last < first)
            builder_reject(builder, before->next);
        for (guint letter = first; letter <= last; letter++)
            statement->deftype.letters |= 1U << letter;
    }
}

// Square brackets, which serve everywhere else, here name nothing, and are an error when empty.
static bool names_array(Builder *builder, const Node *whole_array) {
    const Node *bracket = whole_array->child->next;
    bool is_square = builder->program->text[bracket->span.end - 1] == '[';
    if (is_square && !bracket->next->next)
        builder_reject(builder, bracket);
    return !is_square;
}

static void build_common(Builder *builder, const Node *node, Stmt *statement) {
    const Expr *items[MAX_ITEMS];
    guint count = 0;
    for (const Node *child = node->child; child; child = child->next) {
        if (child->rule == RULE_NAME)
            items[count++] = build_named(builder, EXPR_VARIABLE, child->span);
        else if (child->rule == RULE_WHOLE_ARRAY && names_array(builder, child))
            items[count++] = build_named(builder, EXPR_ARRAY, child->child->span);
    }
    statement->kind = STMT_COMMON;
    statement->variables = builder_list(builder, items, count);
}

// FOR name '=' expression TO expression (STEP expression)?
static void build_for(Builder *builder, const Node *node, Stmt *statement) {
    ExprList parts = build_expression_list(builder, node->child);
    bool is_integer = builder->program->text[node->child->next->span.end - 1] == '%';
    if (parts.items[0]->kind != EXPR_VARIABLE ||
        (is_integer && !(builder->program->dialect->numbers & NUMBERS_DOUBLES)))
        builder_reject(builder, node->child->next);
    statement->kind = STMT_FOR;
    statement->loop.variable = parts.items[0];
    statement->loop.start = parts.items[1];
    statement->loop.limit = parts.items[2];
    statement->loop.step = expr_list_at(parts, 3);
}

// Appends a NEXT for each variable but the last, which is left in `statement`.
static void build_next(Builder *builder, const Node *node, Stmt *statement) {
    statement->kind = STMT_NEXT;
    for (const Node *child = node->child->next; child; child = child->next) {
        if (child->token == TOKEN_COMMA) {
            g_array_append_val(builder->statements, *statement);
            statement->keyword = KW_NONE;
            statement->span.start = child->next->span.start;
        } else {
            statement->loop.variable = build_variable(builder, child);
            statement->span.end = child->span.end;
        }
    }
}

static Target build_target(Builder *builder, const Node *node) {
    const Program *program = builder->program;
    Target target = {.span = node->span};
    for (guint32 at = node->span.start; at < node->span.end; at++) {
        if (g_ascii_isdigit(program->text[at]))
            target.number = MIN(target.number * 10 + g_ascii_digit_value(program->text[at]), 99999999U);
    }
    while (program->dialect->forms && target.number > program->dialect->last_line_number)
        target.number /= 10; // the other digits are text after the number, which a jump passes over
    if (target.number > program->dialect->last_line_number)
        builder_reject(builder, node);
    return target;
}

// Reads the targets after `before`: one for it, and one for each comma.
static void build_targets(Builder *builder, const Node *before, Stmt *statement) {
    Target targets[MAX_ITEMS];
    guint count = 0;
    for (const Node *node = before; node; node = node->next) {
        if (node->token == TOKEN_SKIPPED_TEXT)
            statement->skipped = node->span;
        else if (node->token == TOKEN_LINE_REFERENCE)
            targets[count ? count - 1 : count++] = build_target(builder, node);
        else
            targets[count++] = (Target){.span = {node->span.end, node->span.end}};
    }
    statement->targets =
        (TargetList){arena_copy(&builder->program->arena, targets, count * sizeof *targets), count};
}

static void build_jump(Builder *builder, const Node *before, StmtKind kind, Stmt *statement) {
    statement->kind = kind;
    build_targets(builder, before, statement);
    bool is_list = kind == STMT_ON_GOTO || kind == STMT_ON_GOSUB;
    if (builder->program->dialect->extended_statements && !is_list && !before->next &&
        before->token != TOKEN_LINE_REFERENCE)
        builder_fault(builder, (Fault){FAULT_INCOMPLETE, before->span.end});
}

// Whether the text before `offset` ends in THEN or ELSE.
static bool follows_branch(const Builder *builder, guint32 offset) {
    const Program *program = builder->program;
    if (builder->statements->len == 0)
        return false;
    const Stmt *last = &g_array_index(builder->statements, Stmt, builder->statements->len - 1);
    return last->line == program->line_count &&
           span_length(span_trim(program->text, (Span){last->span.end, offset})) == 0;
}

// ON expression ','? (GOTO | GOSUB) targets
static void build_on(Builder *builder, const Node *node, Stmt *statement) {
    const Node *verb = node->child->next->next;
    if (verb->token == TOKEN_COMMA) {
        builder_require_extended(builder, verb, KW_ON);
        verb = verb->next;
    }
    statement->selector = build_expression(builder, node->child->next);
    build_jump(builder, verb, verb->token == TOKEN_GOTO ? STMT_ON_GOTO : STMT_ON_GOSUB, statement);
}

// ON event_keyword ('(' expression ')')? GOSUB line_reference
static void build_on_event(Builder *builder, const Node *node, Stmt *statement) {
    const Node *source = node->child->next;
    statement->event.source = builder_word(builder, source)->keyword;
    statement->event.argument = expr_list_at(build_expression_list(builder, source), 0);
    if ((statement->event.source == KW_PEN) != !statement->event.argument)
        builder_reject(builder, source->next);
    build_jump(builder, find_token(source, TOKEN_GOSUB), STMT_ON_EVENT, statement);
}

// (RETURN | RESTORE | RESUME | RUN) (line_reference | NEXT | expressions)?
static void build_resuming(Builder *builder, const Node *node, Stmt *statement) {
    Keyword keyword = statement->keyword;
    const Node *operand = node->child->next;
    statement->kind = keyword == KW_RETURN    ? STMT_RETURN
                      : keyword == KW_RESTORE ? STMT_RESTORE
                      : keyword == KW_RESUME  ? STMT_RESUME
                                              : STMT_RUN;
    if (!operand)
        return;
    if (operand->token == TOKEN_LINE_REFERENCE) {
        if (keyword != KW_RUN)
            builder_require_extended(builder, operand, keyword);
        build_targets(builder, node->child, statement);
        if (keyword == KW_RESUME && statement->targets.items[0].number == 0)
            statement->targets.count = 0;
    } else if (operand->token == TOKEN_NEXT && keyword == KW_RESUME) {
        statement->resumes_next = true;
    } else if (node_is_expression(operand) && keyword == KW_RUN) {
        builder_require_extended(builder, operand, keyword);
        build_command(builder, node, statement);
    } else {
        builder_reject(builder, operand);
    }
}

// IF expression ','? THEN?
static void build_if(Builder *builder, const Node *node, Stmt *statement) {
    const Node *comma = find_token(node->child, TOKEN_COMMA);
    if (comma)
        builder_require_extended(builder, comma, KW_IF);
    statement->kind = STMT_IF;
    const Expr *condition = build_expression(builder, node->child->next);
    if (builder->program->dialect->tests_strings && expr_is_string(condition))
        condition =
            build_call(builder, FUNCTION_LEN, KW_LEN, builder_list(builder, &condition, 1), condition->span);
    statement->branch.condition = condition;
}

// Whether an earlier DATA has taken the rest of this line.
static bool is_read_as_items(const Builder *builder) {
    for (guint i = builder->statements->len; builder->program->dialect->data_runs_past_colon && i-- > 0;) {
        const Stmt *earlier = &g_array_index(builder->statements, Stmt, i);
        if (earlier->line != builder->program->line_count || earlier->kind == STMT_DATA)
            return earlier->line == builder->program->line_count;
    }
    return false;
}

static void build_statement(Builder *builder, const Node *node, Stmt *statement) {
    const Node *first = node->child;
    switch (node->rule) {
    case RULE_NONE: statement->kind = node->token == TOKEN_ELSE ? STMT_ELSE : STMT_REMARK; break;
    case RULE_ASSIGNMENT: build_assignment(builder, node, statement); break;
    case RULE_PRINT: build_print(builder, node, first->next, statement); break;
    case RULE_INPUT: build_input(builder, node, statement); break;
    case RULE_DATA:
        if ((builder->program->dialect->hides_data_after_then && follows_branch(builder, node->span.start)) ||
            is_read_as_items(builder))
            statement->kind = STMT_REMARK;
        else
            build_data(builder, (Span){first->span.end, node->span.end}, statement);
        break;
    case RULE_DEF: build_def(builder, node, statement); break;
    case RULE_DEFTYPE: build_deftype(builder, node, statement); break;
    case RULE_COMMON: build_common(builder, node, statement); break;
    case RULE_IF: build_if(builder, node, statement); break;
    case RULE_FOR: build_for(builder, node, statement); break;
    case RULE_NEXT: build_next(builder, node, statement); break;
    case RULE_GOTO: build_jump(builder, first, STMT_GOTO, statement); break;
    case RULE_GOSUB: build_jump(builder, first, STMT_GOSUB, statement); break;
    case RULE_ON: build_on(builder, node, statement); break;
    case RULE_ON_ERROR: build_jump(builder, first->next, STMT_ON_ERROR, statement); break;
    case RULE_ON_EVENT: build_on_event(builder, node, statement); break;
    case RULE_RESUMING: build_resuming(builder, node, statement); break;
    case RULE_IMPLIED_GOTO:
        if (!follows_branch(builder, node->span.start))
            builder_reject(builder, node);
        build_jump(builder, first, STMT_GOTO, statement);
        break;
    case RULE_VARIABLES:
        statement->kind = statement->keyword == KW_READ ? STMT_READ : STMT_DIM;
        statement->variables = build_variable_list(builder, first);
        break;
    default:
        if (statement->keyword == KW_INPUT_FILE ||
            (statement->keyword == KW_GET && builder_word(builder, first)->command == COMMAND_GET_CHARACTER))
            build_listed_input(builder, node, statement);
        else
            build_command(builder, node, statement);
        break;
    }
}

static Keyword leading_keyword(const Builder *builder, const Node *node) {
    const Node *first = node->child ? node->child : node;
    const Word *word = first->token != TOKEN_NONE ? builder_word(builder, first) : NULL;
    return word ? word->keyword : KW_NONE;
}

void build_statements(Builder *builder, const Node *line) {
    for (const Node *node = line->child; node && !builder->faulted; node = node->next) {
        if (node->token == TOKEN_COLON)
            continue;
        Stmt statement = {.keyword = leading_keyword(builder, node),
                          .line = builder->program->line_count,
                          .span = node->span};
        builder_check_stub(builder, statement.keyword, node->span);
        build_statement(builder, node, &statement);
        g_array_append_val(builder->statements, statement);
    }
}

// The items of a DATA statement, as READ will find them.

static guint32 end_of_item(const char *text, Span rest) {
    while (rest.start < rest.end && text[rest.start] != ',' && text[rest.start] != ':')
        rest.start++;
    return rest.start;
}

static guint32 skip_blanks(const char *text, Span rest) {
    while (rest.start < rest.end && g_ascii_isspace(text[rest.start]))
        rest.start++;
    return rest.start;
}

// The item's span ends at its comma or at the end.
static DataItem read_item(Builder *builder, Span rest) {
    const char *text = builder->program->text;
    guint32 start = skip_blanks(text, rest);
    if (start == rest.end || text[start] != '"') {
        Span span = {start, end_of_item(text, (Span){start, rest.end})};
        Text bytes = builder_decode(builder, span);
        return (DataItem){bytes.bytes, bytes.length, .span = span};
    }
    guint32 end =
        start + dialect_string_length(builder->program->dialect, (Text){text + start, rest.end - start});
    Text bytes = builder_decode(builder, (Span){start + 1, end - (end > start + 1 && text[end - 1] == '"')});
    Span after = {end, end_of_item(text, (Span){end, rest.end})};
    return (DataItem){
        .bytes = bytes.bytes,
        .length = bytes.length,
        .quoted = true,
        .malformed = skip_blanks(text, after) < after.end,
        .span = {start, after.end},
    };
}

// What follows the colon was stored as statements are.
static void tokenise_item(Builder *builder, DataItem *item) {
    g_autoptr(GByteArray) stored =
        crunch_statements(builder->program->dialect, 0, (Text){item->bytes, item->length});
    guint skipped = stored->len > 0 && stored->data[0] == ':';
    item->length = stored->len - skipped;
    item->bytes =
        item->length ? arena_copy(&builder->program->arena, stored->data + skipped, item->length) : "";
}

void build_data(Builder *builder, Span items, Stmt *statement) {
    DataItem found[MAX_ITEMS];
    guint count = 0;
    guint32 own_end = items.end;
    if (builder->program->dialect->data_runs_past_colon) {
        const SourceLine *line =
            &g_array_index(builder->program->listing->lines, SourceLine, builder->program->line_count);
        items.end = line->span.end;
    }
    do {
        found[count] = read_item(builder, items);
        if (found[count].span.start > own_end && !found[count].quoted)
            tokenise_item(builder, &found[count]);
        items.start = found[count++].span.end + 1;
    } while (items.start <= items.end);
    statement->kind = STMT_DATA;
    statement->data.items = arena_copy(&builder->program->arena, found, count * sizeof *found);
    statement->data.count = count;
}
