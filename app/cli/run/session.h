// What the commands that run a listing (run, debug and compare) share: their options, answers and transcripts
// as host text, and the session, which is a machine with its disk and what is kept of it for the end.
//
// A session never reads the terminal or sleeps. Its caller runs it a slice at a time and gives it input.
#pragma once

#include <stdio.h>

#include "analyzer/core/memory_use.h"
#include "app/cli/common/command.h"
#include "app/common/drive.h"
#include "interp/debug/log.h"
#include "interp/run/probes.h"
#include "interp/run/profile.h"
#include "interp/run/run.h"

// Options

typedef struct {
    // As they were given; each may be NULL
    struct {
        char *keys, *seed, *max_steps, *speed, *memory;
    } text;
    char *input, *disk, *library;
    char *screenshot, *video_memory, *report, *wav, *printer;
    gboolean force;

    // Only `typein run` offers these
    gboolean profile;
    char *trace, *random_log;
    GStrv logs;

    // Set by run_options_check()
    GArray *keys; // Key
    guint32 seed;
    guint64 max_steps;
    double speed; // as a multiple of the original's; 0 for as fast as can be

    // Set by that and by run_options_add_input()
    GPtrArray *inputs; // the paths that no output may have
    FILE *answers;     // of --input, once run_options_prepare() has opened it
} RunOptions;

void run_options_clear(RunOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunOptions, run_options_clear)

// For command_parse(). Free it with g_free().
GOptionEntry *run_option_entries(RunOptions *options);

// On bad usage it says why and returns false.
bool run_options_check(RunOptions *options);

// For each listing or saved run, which may be "-".
void run_options_add_input(RunOptions *options, const char *path);

// outputs.c: whether the files that these options name can all be written without loss. It says why not.
bool run_options_check_outputs(const RunOptions *const *options, guint count);

// For a command that runs the file at `path`: checks the outputs and opens --input, or says why it can't.
bool run_options_prepare(RunOptions *options, const char *path);

// Stores the library of the listing at `path`, from --library or its settings; or says why it can't.
bool run_options_find_library(RunOptions *options, const char *path, LoadOptions *load);

// As command_load(), but with the library's lines added. A listing without lines is refused too.
Program *command_load_runnable(const char *path, LoadOptions load);

// Answers: lines for INPUT, from the host's text to the machine's

// UTF-8 is mapped onto the machine's character set, and any other text is taken as its bytes.
GString *answer_encode(const Dialect *dialect, const char *line, size_t length);
void answer_with_line(Machine *machine, const char *line, size_t length);

// The next line, without the control characters that a machine would drop. NULL at the end of the file.
char *answer_read(FILE *file);

// Transcripts, as UTF-8 in which no byte of the listing's can start an escape sequence

typedef enum {
    TRANSCRIPT_FOR_FILE,     // keeps a teletype's control characters, but for escape
    TRANSCRIPT_FOR_TERMINAL, // keeps only those that ring the bell or move the carriage
} TranscriptUse;

void append_transcript(GString *out, const Dialect *dialect, GBytes *transcript, TranscriptUse use);

// Keeps in `open_line` what has been printed since the last line end, or the start of it.
void follow_open_line(GString *open_line, const GString *printed);

// trace.c

typedef struct Trace Trace;

// `counts` may be NULL.
Trace *trace_new(const Program *program, guint64 *counts);
void trace_free(Trace *trace);

// As --log gives it. It says why if it returns false.
bool trace_add_log_point(Trace *trace, const char *text);

// As machine_run(). An observer has to do the counting too.
MachineStatus trace_run(Trace *trace, Machine *machine, guint64 steps, const Observer *observer);
LogTable *trace_table(const Trace *trace);

// The session

enum {
    TONE_LIMIT = 1 << 20,
    PRINTOUT_LIMIT = 64 << 20,
    RANDOM_LOG_LIMIT = 1 << 22,
    SLICE_STEPS = 1 << 15,
    RECORDING_STEPS = 128, // few enough that the logs of sound and printout don't overflow between two looks
};

typedef struct {
    const RunOptions *options;
    const Program *program; // that the run starts with
    Machine *machine;
    Drive *drive; // NULL until run_session_open_drive(), and for a saved run
    char *folder; // that the disk is read from, or NULL
    bool has_failed_to_write;
    FILE *answers; // may be NULL on a terminal

    // Each is NULL unless an option asks for it
    guint64 *counts; // by statement
    Trace *trace;
    Profile *profile;
    GArray *tones, *random_log;
    GString *printout;
    bool has_printed, is_sound_cut, is_printout_cut;

    // For --memory; see run_session_choose_memory()
    MemoryMeter *meter;
    MemorySize memory_size; // has no name without the option
    MemoryUse peak;
    char *first_misfit; // what to say of the first step at which the run did not fit
} RunSession;

RunSession run_session_start(const RunOptions *options, Program *program, FILE *answers);
void run_session_clear(RunSession *session);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunSession, run_session_clear)

// Reads --memory for this dialect. If it is none of its sizes, it says so and returns false.
bool run_session_choose_memory(RunSession *session, const Dialect *dialect);

// The folder of --disk; or else, on a terminal, the listing's store; or else a disk whose changes are
// discarded. If the store can't be read, it says why and returns false.
bool run_session_open_drive(RunSession *session, const char *listing_path);

// Each prints on stderr: what has not gone as the program asked, and then what was written or discarded.
void run_session_print_drive_warnings(RunSession *session);
void run_session_close_drive(RunSession *session);

// Runs for `steps`, or what is left of --max-steps, and gathers the sound and the printout.
MachineStatus run_session_run(RunSession *session, guint64 steps);

// Gathers them for a host that runs a machine by itself, and at most so many steps at a time.
guint64 run_session_step_limit(const RunSession *session);
void run_session_keep(RunSession *session, const GArray *tones, GBytes *printed);

// False once the run is over, out of steps or interrupted.
bool run_session_can_go_on(const RunSession *session);

// outputs.c

// Writes the files that the options name. It says which could not be written, and then returns false.
bool run_session_save(const RunSession *session);
bool run_session_save_screenshot(const RunSession *session, const Machine *machine, const char *path);

// As --random-log writes them: a line each, with digits enough to read it back exactly.
GBytes *format_random_log(const GArray *values);

// summary.c

// What --profile shows.
void profile_print(const Profile *profile, FILE *stream);

// Says on stderr why the run ended, unless it ended well.
void run_session_diagnose(const RunSession *session, const char *path);

// The part of that which explains a machine's failure.
void diagnose_failure(FILE *out, const Machine *machine, const char *path);
