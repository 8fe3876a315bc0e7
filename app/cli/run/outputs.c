// The files that a run's options name: its screen, sound, printout, trace and report. None may be an input or
// another output, and one that exists is replaced only if it is an earlier output of its kind.
//
// Printed text and raw memory look like anything else, so each output is marked with an extended attribute
// that holds its kind and checksum. Each function says on stderr why it returns false.
#include <math.h>
#include <png.h>
#include <sys/xattr.h>

#include "app/cli/common/command.h"
#include "app/cli/run/session.h"
#include "app/common/host_folder.h"
#include "app/common/log_text.h"
#include "base/file.h"
#include "base/json.h"
#include "grammars/families/paths.h"
#include "interp/debug/run_file.h"
#include "interp/devices/synth.h"
#include "interp/state/hardware.h"
#include "interp/state/inspect.h"

typedef struct {
    const char *name; // "report"
    size_t option;    // the offset of its path in RunOptions
    GBytes *(*make)(const RunSession *session);
    bool (*is_one)(GBytes *contents); // for a file without a mark; NULL if there is no telling
} OutputKind;

typedef struct {
    const OutputKind *kind;
    const char *path; // NULL if it is not asked for
} Output;

typedef enum {
    REPLACE_EARLIER_OUTPUT,
    REPLACE_UNLESS_FORCED, // the same, in a command that offers --force
    REPLACE_FORCED,        // any file but an input, a listing or a saved run
} ReplacePolicy;

#define MARK_ATTRIBUTE "user.typein.output"

enum {
    OUTPUT_LIMIT = 128 << 20, // more than any output can be
    MARK_SIZE = 128,
};

static char *mark_for(const OutputKind *kind, GBytes *contents) {
    g_autofree char *checksum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents);
    return g_strconcat(kind->name, " ", checksum, NULL);
}

// A write to one of these adds to it.
static bool is_stream(const char *path) {
    return (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) ||
           file_is_same(path, "/dev/stdout") || file_is_same(path, "/dev/stderr");
}

static bool is_earlier_output(Output output) {
    g_autoptr(GBytes) contents = file_read_regular(output.path, OUTPUT_LIMIT, NULL);
    if (!contents)
        return false;
    char found[MARK_SIZE] = "";
    g_autofree char *mark = mark_for(output.kind, contents);
    return g_bytes_get_size(contents) == 0 ||
           (getxattr(output.path, MARK_ATTRIBUTE, found, sizeof found - 1) > 0 && strcmp(found, mark) == 0) ||
           (output.kind->is_one && output.kind->is_one(contents));
}

static bool is_listing(const char *path) {
    g_autofree char *lower = g_ascii_strdown(path, -1);
    g_autoptr(Program) program = program_load(path, (LoadOptions){0}, NULL);
    return g_str_has_suffix(lower, ".bas") || (program && program->line_count > 0);
}

static bool is_input(const char *path, const GPtrArray *inputs) {
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    for (guint i = 0; i < inputs->len; i++) {
        if (file_is_same(path, inputs->pdata[i]))
            return true;
    }
    return file_is_same(path, "/dev/stdin");
}

// NULL if there is none. `inputs` holds paths, and standard input always counts as one.
static char *find_problem(Output output, const Output *others, guint count, const GPtrArray *inputs,
                          ReplacePolicy policy) {

    g_autoptr(GError) error = NULL;
    if (is_input(output.path, inputs))
        return g_strdup_printf("the run uses this file, so the %s can't replace it", output.kind->name);
    if (!file_check_writable(output.path, &error) || !path_check_not_container(output.path, &error))
        return g_strdup(error->message);
    if (is_stream(output.path))
        return NULL;
    for (guint i = 0; i < count; i++) {
        if (others[i].path && file_is_same(output.path, others[i].path))
            return g_strdup_printf("the %s and the %s would go to one file", others[i].kind->name,
                                   output.kind->name);
    }
    if (!g_file_test(output.path, G_FILE_TEST_EXISTS) || is_earlier_output(output))
        return NULL;
    const char *protected_kind = run_file_is_one(output.path) ? "saved run"
                                 : is_listing(output.path)    ? "listing"
                                                              : NULL;
    if (protected_kind)
        return g_strdup_printf("it is a %s, which the %s can't replace; choose another name", protected_kind,
                               output.kind->name);
    if (policy == REPLACE_FORCED)
        return NULL;
    return g_strdup_printf("it is there already, and is not known as an earlier %s; choose another name%s",
                           output.kind->name, policy == REPLACE_UNLESS_FORCED ? ", or add --force" : "");
}

// The JSON of --report

static JsonObject *add_entry(JsonArray *array, const Line *line, Cost cost) {
    JsonObject *entry = json_object_new();
    json_object_set_int_member(entry, "line", line->number);
    json_object_set_int_member(entry, "steps", cost.steps);
    json_object_set_int_member(entry, "microseconds", cost.microseconds);
    json_array_add_object_element(array, entry);
    return entry;
}

static JsonArray *list_lines(const ProgramProfile *profile) {
    JsonArray *lines = json_array_new();
    for (guint i = 0; i < profile->program->line_count; i++) {
        const Line *line = &profile->program->lines[i];
        LineCost cost = profile_line(profile, line);
        if (cost.cost.steps > 0)
            json_object_set_int_member(add_entry(lines, line, cost.cost), "runs", cost.runs);
    }
    return lines;
}

static JsonArray *list_subroutines(const ProgramProfile *profile) {
    JsonArray *subroutines = json_array_new();
    for (StatementId id = 0; id < profile->program->statement_count; id++) {
        const SubroutineCost *cost = &profile->subroutines[id];
        if (cost->calls == 0)
            continue;
        JsonObject *entry = add_entry(subroutines, program_line_of(profile->program, id), cost->total);
        json_object_set_int_member(entry, "calls", cost->calls);
        json_object_set_int_member(entry, "own_steps", cost->own.steps);
        json_object_set_int_member(entry, "own_microseconds", cost->own.microseconds);
    }
    return subroutines;
}

static JsonArray *list_numbers(const ProgramProfile *profile, LineCoverage wanted) {
    JsonArray *numbers = json_array_new();
    for (guint i = 0; i < profile->program->line_count; i++) {
        if (profile_line(profile, &profile->program->lines[i]).coverage == wanted)
            json_array_add_int_element(numbers, profile->program->lines[i].number);
    }
    return numbers;
}

static JsonArray *profile_to_json(const Profile *profile) {
    const GPtrArray *programs = profile_programs(profile);
    JsonArray *array = json_array_new();
    for (guint i = 0; i < programs->len; i++) {
        JsonObject *object = json_object_new();
        json_object_set_array_member(object, "lines", list_lines(programs->pdata[i]));
        json_object_set_array_member(object, "subroutines", list_subroutines(programs->pdata[i]));
        json_object_set_array_member(object, "never_ran", list_numbers(programs->pdata[i], LINE_NEVER_RAN));
        json_object_set_array_member(object, "ran_in_part",
                                     list_numbers(programs->pdata[i], LINE_RAN_IN_PART));
        json_array_add_object_element(array, object);
    }
    return array;
}

static const char *stop_word(MachineStatus status) {
    switch (status) {
    case MACHINE_ENDED: return "end";
    case MACHINE_STOPPED: return "stop";
    case MACHINE_FAILED: return "error";
    case MACHINE_WANTS_ANSWER:
    case MACHINE_WANTS_KEY: return "input";
    default: return "steps";
    }
}

static void set_value(JsonObject *object, const char *name, Value value, const Charset *charset) {
    if (value.is_text) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t i = 0; i < value.text.length; i++)
            g_string_append_unichar(text, charset_to_unicode(charset, value.text.bytes[i]));
        json_object_set_string_member(object, name, text->str);
        return;
    }
    double number = number_to_double(value.number);
    if (number == trunc(number) && fabs(number) < 0x1p53)
        json_object_set_int_member(object, name, (gint64)number);
    else
        json_object_set_double_member(object, name, number);
}

static JsonObject *describe_variables(const Machine *machine) {
    JsonObject *object = json_object_new();
    g_autoptr(GArray) variables = machine_variables(machine);
    for (guint i = 0; i < variables->len; i++) {
        const NamedVariable *variable = &g_array_index(variables, NamedVariable, i);
        Value value;
        if (machine_get(machine, (ValuePlace){variable->slot, NO_CELL}, &value))
            set_value(object, variable->name, value, machine_location(machine).program->dialect->charset);
    }
    return object;
}

static bool has_run(const Line *line, const guint64 *counts) {
    for (StatementId id = line->first; id < line->end; id++) {
        if (counts[id] > 0)
            return true;
    }
    return false;
}

static JsonArray *list_lines_run(const Program *program, const guint64 *counts) {
    JsonArray *lines = json_array_new();
    for (guint i = 0; i < program->line_count; i++) {
        if (has_run(&program->lines[i], counts))
            json_array_add_int_element(lines, program->lines[i].number);
    }
    return lines;
}

static void describe_failure(JsonObject *report, const Failure *failure) {
    if (failure->unsupported)
        json_object_set_string_member(report, "unsupported", unsupported_word(failure->unsupported));
    else
        json_object_set_string_member(report, "error", basic_error_message(failure->error));
    json_object_set_string_member(report, "explanation", failure->explanation);
}

static char *report_json(const RunSession *session) {
    const Machine *machine = session->machine;
    Location location = machine_location(machine);
    const Failure *failure = machine_failure(machine);
    g_autoptr(JsonObject) report = json_object_new();
    json_object_set_string_member(report, "stop", stop_word(machine_status(machine)));
    json_object_set_int_member(report, "line", failure ? failure->line : location_line(location));
    if (location.program->origin)
        json_object_set_string_member(report, "program", location.program->origin);
    if (failure)
        describe_failure(report, failure);
    json_object_set_int_member(report, "steps", machine_steps(machine));
    json_object_set_string_member(report, "dialect", location.program->dialect->name);
    json_object_set_int_member(report, "seed", session->options->seed);
    json_object_set_object_member(report, "variables", describe_variables(machine));
    json_object_set_array_member(report, "lines_run", list_lines_run(session->program, session->counts));
    if (session->profile)
        json_object_set_array_member(report, "profile", profile_to_json(session->profile));

    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), report);
    g_autofree char *text = json_write(root, JSON_ONE_ROW);
    return g_strconcat(text, "\n", NULL);
}

enum {
    LARGEST_SCREEN = 800, // pixels, either way
    WAV_HEADER_SIZE = 44,
    WAV_FORMAT_OFFSET = 8,
    WAV_FORMAT_SIZE = 32,
};

// Making each output

static GBytes *make_screenshot(const RunSession *session) {
    g_autofree Framebuffer *frame = hardware_render(machine_hardware(session->machine));
    g_autofree guint8 *pixels = g_malloc_n(frame->width, (gsize)frame->height * 3);
    for (int i = 0; i < frame->width * frame->height * 3; i++)
        pixels[i] = frame->palette[frame->pixels[i / 3]] >> (16 - i % 3 * 8);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = frame->width,
                       .height = frame->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *png = g_malloc(size);
    if (!png_image_write_to_memory(&image, png, &size, false, pixels, 0, NULL))
        g_error("%s", image.message);
    return g_bytes_new_take(png, size);
}

static GBytes *make_video_memory(const RunSession *session) {
    return machine_hardware(session->machine)->klass->video_memory(machine_hardware(session->machine));
}

static GBytes *make_wav(const RunSession *session) {
    GBytes *wav = synth_wav((const Tone *)session->tones->data, session->tones->len);
    gsize samples = (g_bytes_get_size(wav) - WAV_HEADER_SIZE) / sizeof(gint16);
    if (samples >= (gsize)SYNTH_WAV_LIMIT_SECONDS * SYNTH_RATE)
        command_note("%s: the sound was cut at the limit of %d minutes", session->options->wav,
                     SYNTH_WAV_LIMIT_SECONDS / 60);
    else if (session->is_sound_cut)
        command_note("%s: the sound was cut at the limit of %d tones", session->options->wav, TONE_LIMIT);
    return wav;
}

static GBytes *make_printout(const RunSession *session) {
    if (session->is_printout_cut)
        command_note("%s: the printout was cut at the limit of %d MiB", session->options->printer,
                     PRINTOUT_LIMIT >> 20);
    return g_bytes_new(session->printout->str, session->printout->len);
}

static GBytes *make_report(const RunSession *session) {
    char *report = report_json(session);
    return g_bytes_new_take(report, strlen(report));
}

static GBytes *make_trace(const RunSession *session) {
    g_autoptr(LogTable) table = trace_table(session->trace);
    if (table->is_cut)
        command_note("%s: a log point stopped at its limit of %d rows", session->options->trace,
                     LOG_ROW_LIMIT);
    return log_table_to_csv(table);
}

GBytes *format_random_log(const GArray *values) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < values->len; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, "%s\n",
                               g_ascii_dtostr(digits, sizeof digits, g_array_index(values, double, i)));
    }
    return g_string_free_to_bytes(text);
}

static GBytes *make_random_log(const RunSession *session) {
    if (session->random_log->len >= RANDOM_LOG_LIMIT)
        command_note("%s: the log was cut after %u values", session->options->random_log,
                     session->random_log->len);
    return format_random_log(session->random_log);
}

// Knowing an earlier one

// The scan of a magazine's page is larger than any screen.
static bool is_screenshot(GBytes *contents) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool is_png = png_image_begin_read_from_memory(&image, g_bytes_get_data(contents, NULL),
                                                   g_bytes_get_size(contents));
    png_image_free(&image);
    return is_png && MAX(image.width, image.height) <= LARGEST_SCREEN;
}

// A recording of a cassette may have the same format, but in square waves most samples repeat the last.
static bool is_wav(GBytes *contents) {
    g_autoptr(GBytes) silence = synth_wav(NULL, 0);
    gsize size;
    const char *bytes = g_bytes_get_data(contents, &size), *model = g_bytes_get_data(silence, NULL);
    if (size < WAV_HEADER_SIZE ||
        memcmp(bytes + WAV_FORMAT_OFFSET, model + WAV_FORMAT_OFFSET, WAV_FORMAT_SIZE) != 0)
        return false;
    gsize changes = 0;
    for (gsize at = WAV_HEADER_SIZE + sizeof(gint16); at + sizeof(gint16) <= size; at += sizeof(gint16))
        changes += memcmp(bytes + at, bytes + at - sizeof(gint16), sizeof(gint16)) != 0;
    return changes <= size / sizeof(gint16) / 4;
}

static bool is_report(GBytes *contents) {
    g_autoptr(JsonNode) root = json_read(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), NULL);
    return root && json_typed_member(root, "stop", G_TYPE_STRING) &&
           json_typed_member(root, "lines_run", JSON_TYPE_ARRAY);
}

// Saving

static const OutputKind kinds[] = {
    {"screenshot", offsetof(RunOptions, screenshot), make_screenshot, is_screenshot},
    {"video memory", offsetof(RunOptions, video_memory), make_video_memory},
    {"sound", offsetof(RunOptions, wav), make_wav, is_wav},
    {"printout", offsetof(RunOptions, printer), make_printout},
    {"report", offsetof(RunOptions, report), make_report, is_report},
    {"trace", offsetof(RunOptions, trace), make_trace},
    {"random log", offsetof(RunOptions, random_log), make_random_log},
};

static Output output_of(const OutputKind *kind, const RunOptions *options) {
    return (Output){kind, G_STRUCT_MEMBER(char *, options, kind->option)};
}

static ReplacePolicy policy_of(const RunOptions *options) {
    return options->force ? REPLACE_FORCED : REPLACE_UNLESS_FORCED;
}

bool run_options_check_outputs(const RunOptions *const *options, guint count) {
    g_autofree Output *outputs = g_new(Output, count * G_N_ELEMENTS(kinds));
    for (guint i = 0; i < count * G_N_ELEMENTS(kinds); i++) {
        outputs[i] = output_of(&kinds[i / count], options[i % count]);
        g_autofree char *problem =
            outputs[i].path ? find_problem(outputs[i], outputs, i, options[0]->inputs, policy_of(options[0]))
                            : NULL;
        if (problem) {
            command_fail("%s: %s", outputs[i].path, problem);
            return false;
        }
    }
    return true;
}

// Which files a program uses is known only once it has run.
static GPtrArray *list_inputs(const RunSession *session) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < session->options->inputs->len; i++)
        g_ptr_array_add(paths, g_strdup(session->options->inputs->pdata[i]));
    const Disk *disk = machine_disk(session->machine);
    if (!session->folder || !disk->source)
        return paths;
    g_autoptr(HostFolder) folder = host_folder_new(session->folder);
    g_autoptr(GPtrArray) entries = disk_source_entries(disk->source);
    for (guint i = 0; i < entries->len; i++) {
        const DiskEntry *entry = entries->pdata[i];
        if (entry->kind == ENTRY_FILE || disk_find(disk, &entry->path)->kind == ENTRY_FILE)
            g_ptr_array_add(paths, host_folder_locate(folder, &entry->path));
    }
    return paths;
}

// The check is made again, since a run can be long.
static bool save(const RunSession *session, Output output, ReplacePolicy policy) {
    g_autoptr(GPtrArray) inputs = list_inputs(session);
    g_autofree char *problem = find_problem(output, NULL, 0, inputs, policy);
    g_autoptr(GBytes) contents = problem ? NULL : output.kind->make(session);
    g_autoptr(GError) error = NULL;
    if (problem ||
        !file_write(output.path, g_bytes_get_data(contents, NULL), g_bytes_get_size(contents), &error)) {
        command_fail("%s: %s", output.path, problem ?: error->message);
        return false;
    }
    g_autofree char *mark = mark_for(output.kind, contents);
    if (!is_stream(output.path))
        setxattr(output.path, MARK_ATTRIBUTE, mark, strlen(mark), 0);
    return true;
}

bool run_session_save_screenshot(const RunSession *session, const Machine *machine, const char *path) {
    g_autoptr(Machine) copy = machine_copy(machine);
    RunSession moment = {.options = session->options, .machine = copy, .folder = session->folder};
    return save(&moment, (Output){&kinds[0], path}, REPLACE_EARLIER_OUTPUT);
}

bool run_session_save(const RunSession *session) {
    bool is_saved = true;
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        Output output = output_of(&kinds[i], session->options);
        is_saved &= !output.path || save(session, output, policy_of(session->options));
    }
    return is_saved;
}
