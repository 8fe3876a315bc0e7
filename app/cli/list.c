// typein list
#include <stdio.h>
#include <unistd.h>

#include "analyzer/structure/rows.h"
#include "app/cli/lint/inputs.h"
#include "app/cli/tools/tool.h"
#include "app/common/layout.h"
#include "grammars/listing/checksums.h"
#include "grammars/parse/expand.h"

typedef gunichar (*CharacterMap)(const Charset *charset, guint8 byte);

// Line ends become LF, and a tab stays a tab. Without a map, the bytes are written as they are.
static void print_span(const GString *text, Span span, const Charset *charset, CharacterMap map) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (gsize at = span.start; at < span.end; at++) {
        char byte = text->str[at];
        if (!map || byte == '\n' || byte == '\t')
            g_string_append_c(out, byte);
        else if (byte != '\r')
            g_string_append_unichar(out, map(charset, byte));
        else if (text->str[at + 1] != '\n' && (at == 0 || text->str[at - 1] != '\n'))
            g_string_append_c(out, '\n');
    }
    if (map && span.end == text->len && out->len && out->str[out->len - 1] != '\n')
        g_string_append_c(out, '\n');
    fwrite(out->str, 1, out->len, stdout);
}

static void print_listing(const Program *program, CharacterMap map) {
    const GString *text = program->listing->text;
    print_span(text, (Span){map && g_str_has_prefix(text->str, "\xef\xbb\xbf") ? 3 : 0, text->len},
               program->dialect->charset, map);
}

static void print_expanded(const char *path, const Program *program, CharacterMap map) {
    g_autoptr(GString) text = program_expand(program);
    g_autoptr(Notes) notes = load_notes(path, program);
    g_autoptr(GArray) insertions = expansion_insertions(program, notes);
    guint32 from = 0;
    for (guint i = 0; i < insertions->len; i++) {
        const Insertion *insertion = &g_array_index(insertions, Insertion, i);
        print_span(text, (Span){from, insertion->replaced.start}, program->dialect->charset, map);
        fputs(insertion->text, stdout);
        from = insertion->replaced.end;
    }
    print_span(text, (Span){from, text->len}, program->dialect->charset, map);
}

void command_print_glyphs(const Program *program) {
    print_listing(program, charset_glyph);
}

typedef struct {
    gboolean expand, structured, html, utf8, checksums;
    const Proofreader *proofreader; // NULL for the one that fits
    guint printed;
} ListOptions;

static void print_structure(const char *path, const Program *program, bool as_html) {
    warn_of_syntax_errors(path, program);
    g_autoptr(Notes) notes = load_notes(path, program);
    g_autoptr(StructuredView) view = structured_view_new(program, notes);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *title = utf8_printable(name);
    g_autoptr(GString) text = as_html ? structured_view_html(view, title) : structured_view_text(view);
    fwrite(text->str, 1, text->len, stdout);
}

// Each kind of sum stands where lint looks for a printed one.
static int print_with_checksums(const char *path, const Program *program, const Proofreader *chosen,
                                CharacterMap map) {
    Settings settings = {0};
    g_autoptr(GError) error = NULL;
    if (!chosen && !settings_find_sums(&settings, path, &error))
        return command_fail("%s", error->message);
    const Listing *listing = program->listing;
    g_auto(Proofreading) proofreading = proofread(listing, program->dialect, chosen, settings.sums);
    const Proofreader *proofreader = proofreading.proofreader;
    if (!proofreader)
        return command_fail("%s: typein knows no proofreader for %s; name one with --proofreader", path,
                            program->dialect->machine);
    g_autoptr(GString) text = g_string_new(NULL), table = g_string_new("\n");
    for (guint i = 0; i < listing->lines->len; i++) {
        SourceLine line = g_array_index(listing->lines, SourceLine, i);
        char sum[SUM_TEXT_SIZE];
        proofreader_spell(proofreader, g_array_index(proofreading.lines, LineSum, i).shown, sum);
        if (proofreader->digits)
            g_string_append_printf(text, "%s ", sum);
        g_string_append_len(text, program->text + line.span.start, span_length(line.span));
        if (proofreader->is_running)
            g_string_append_printf(table, "%5u ..... %s\n", line.number, sum);
        else if (!proofreader->digits)
            g_string_append_printf(text, "    :rem %s", sum);
        g_string_append_c(text, '\n');
    }
    g_string_append(text, proofreader->is_running ? table->str : "");
    print_span(text, (Span){0, text->len}, program->dialect->charset, map);
    if (!chosen)
        command_note("%s: these are the sums of %s", path, proofreader->title);
    return 0;
}

// The proofreader says which machine the listing is for, unless the user does.
static bool choose_proofreader(const char *name, ListOptions *list, LoadOptions *load) {
    load->dialect = load->dialect ?: dialect_with_proofreader(name);
    list->proofreader = load->dialect ? proofreader_named(load->dialect, name) : NULL;
    if (list->proofreader)
        return true;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < DIALECT_COUNT; i++) {
        const Dialect *dialect = dialect_at(i);
        for (const Proofreader *each = dialect_proofreaders(dialect); each && each->name; each++) {
            if (dialect == (load->dialect ?: dialect_with_proofreader(each->name)))
                g_string_append_printf(names, "%s%s", names->len ? ", " : "", each->name);
        }
    }
    return !command_fail("there is no proofreader `%s`%s%s%s%s", name, load->dialect ? " for " : "",
                         load->dialect ? load->dialect->machine : "",
                         names->len ? "; the proofreaders are " : "", names->str);
}

static int print_program(const char *path, Program *program, const ListOptions *list) {
    CharacterMap map = list->utf8 ? charset_to_unicode : isatty(STDOUT_FILENO) ? charset_glyph : NULL;
    if (list->checksums)
        return print_with_checksums(path, program, list->proofreader, map);
    if (list->structured)
        print_structure(path, program, list->html);
    else if (list->expand)
        print_expanded(path, program, map);
    else
        print_listing(program, map);
    return 0;
}

static int print_with_heading(const LintInput *input, Program *program, void *context) {
    ListOptions *list = context;
    g_autofree char *path = utf8_printable(input->path);
    printf("%s==> %s <==\n", list->printed++ ? "\n" : "", path);
    return print_program(input->path, program, list);
}

int command_list(int argc, char **argv) {
    ListOptions list = {0};
    LoadOptions load = {0};
    g_autofree char *proofreader = NULL;
    const GOptionEntry options[] = {
        {"expand", 'x', 0, G_OPTION_ARG_NONE, &list.expand, "A statement a row, spaced and indented"},
        {"structured", 's', 0, G_OPTION_ARG_NONE, &list.structured,
         "Loops, branches and subroutines in place of jumps"},
        {"html", 0, 0, G_OPTION_ARG_NONE, &list.html, "Write the structured view as a web page"},
        {"checksums", 'c', 0, G_OPTION_ARG_NONE, &list.checksums,
         "With the sums that a magazine's proofreader shows"},
        {"proofreader", 0, 0, G_OPTION_ARG_STRING, &proofreader,
         "The same, by this one, such as compute or ahoy", "NAME"},
        {"utf8", 0, 0, G_OPTION_ARG_NONE, &list.utf8,
         "Write UTF-8, which --encoding UTF-8 reads back without loss"},
        {0},
    };
    const char *summary =
        "Print a listing as text: glyphs on a terminal, and the machine's own bytes elsewhere.\n"
        "Several files, a folder, or an image with a slash after it give each listing under its name.";
    if (!command_parse((CommandSyntax){"PATH...", summary, options, &load}, &argc, &argv))
        return STATUS_TROUBLE;
    if (argc < 2)
        return command_fail("list takes files, folders, or - for standard input");
    list.structured |= list.html;
    if (list.structured && list.expand)
        return command_fail("choose --expand or the structured view, not both");
    list.checksums |= proofreader != NULL;
    if (list.checksums && (list.structured || list.expand))
        return command_fail(
            "checksums are of whole lines, so they can't go with --expand or the structured view");
    if (proofreader && !choose_proofreader(proofreader, &list, &load))
        return STATUS_TROUBLE;
    if (argc > 2 || operand_is_folder(argv[1])) {
        if (list.html)
            return command_fail("--html takes one listing");
        g_autoptr(GArray) inputs = inputs_from_paths(argv + 1, argc - 1);
        return inputs_for_each(inputs, load, isatty(STDOUT_FILENO) ? NULL : "Listed", print_with_heading,
                               &list);
    }
    g_autoptr(Program) program = command_load(argv[1], load);
    if (!program)
        return STATUS_TROUBLE;
    return print_program(argv[1], program, &list);
}
