#include "app/cli/lint/batch.h"

#include <stdio.h>

#include "app/cli/command.h"
#include "app/cli/lint/inputs.h"

// How many files the workers may be ahead of the printing, which bounds the memory that waiting results take.
enum {
    LOOKAHEAD = 64,
    PROGRESS_INTERVAL = 100 * G_TIME_SPAN_MILLISECOND
};

typedef struct {
    const Input *input;
    GString *output; // NULL for a file that is passed over
    char *error;
    Totals totals;
    bool done;
} Job;

typedef struct {
    const BatchOptions *options;
    GMutex lock; // guards each job's `done`
    GCond finished;
    gint64 progress_due;
    bool progress_shown;
} Batch;

// Most rows of a listing have numbers, and few in a README do.
static bool is_prose(const Program *program, const GError *error) {
    if (!program)
        return g_error_matches(error, LISTING_ERROR, LISTING_ERROR_NOT_A_PROGRAM);
    gsize numbered = 0;
    for (guint i = 0; i < program->line_count; i++)
        numbered += span_length(program->lines[i].span);
    return 3 * numbered < program->listing->text->len;
}

static GPtrArray *lint_and_count(const Program *program, const BatchOptions *options, Totals *totals) {
    GPtrArray *findings = lint_program(program, options->selection);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        totals->counts[finding->rule][finding->severity]++;
    }
    return findings;
}

static void lint_file(Job *job, const BatchOptions *options) {
    const Input *input = job->input;
    g_autoptr(GError) error = NULL;
    g_autoptr(Program) program = input->problem ? NULL : program_load(input->path, options->load, &error);
    if (input->may_be_prose && is_prose(program, error)) {
        job->totals.passed_over = 1;
        return;
    }
    g_autoptr(GPtrArray) findings = program ? lint_and_count(program, options, &job->totals) : NULL;
    if (program) {
        job->totals.files = 1;
        job->totals.lines = program->line_count;
    } else {
        job->totals.unreadable = 1;
        job->error = command_printable(error ? error->message : input->problem);
    }
    job->output = g_string_new(NULL);
    options->format->append_file(job->output, &(FileResult){input->path, job->error, program, findings},
                                 options->colour);
}

static void work(gpointer job, gpointer context) {
    Batch *batch = context;
    lint_file(job, batch->options);
    g_mutex_lock(&batch->lock);
    ((Job *)job)->done = true;
    g_cond_signal(&batch->finished);
    g_mutex_unlock(&batch->lock);
}

static void wait_for(Batch *batch, const Job *job) {
    g_mutex_lock(&batch->lock);
    while (!job->done)
        g_cond_wait(&batch->finished, &batch->lock);
    g_mutex_unlock(&batch->lock);
}

static void hide_progress(Batch *batch) {
    if (batch->progress_shown)
        fputs("\r\033[K", stderr);
    batch->progress_shown = false;
}

static void show_progress(Batch *batch, guint done, guint count) {
    if (!batch->options->shows_progress || g_get_monotonic_time() < batch->progress_due)
        return;
    fflush(stdout);
    fprintf(stderr, "\r\033[KLinted %u of %u files", done, count);
    batch->progress_shown = true;
    batch->progress_due = g_get_monotonic_time() + PROGRESS_INTERVAL;
}

static void add_totals(Totals *sum, const Totals *more) {
    sum->files += more->files;
    sum->unreadable += more->unreadable;
    sum->passed_over += more->passed_over;
    sum->lines += more->lines;
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        for (Severity severity = SEVERITY_NOTE; severity <= SEVERITY_ERROR; severity++)
            sum->counts[rule][severity] += more->counts[rule][severity];
    }
}

static void print_job(Batch *batch, Job *job, Totals *totals) {
    if (job->error || (job->output && job->output->len))
        hide_progress(batch);
    if (job->error)
        command_fail("%s: %s", job->input->path, job->error);
    if (job->output) {
        fputs(totals->files + totals->unreadable ? batch->options->format->separator : "", stdout);
        fputs(job->output->str, stdout);
        g_string_free(job->output, TRUE);
    }
    g_free(job->error);
    add_totals(totals, &job->totals);
}

Totals batch_lint(const GArray *inputs, const BatchOptions *options) {
    Batch batch = {options, .progress_due = g_get_monotonic_time() + PROGRESS_INTERVAL};
    g_mutex_init(&batch.lock);
    g_cond_init(&batch.finished);
    g_autofree Job *jobs = g_new(Job, LOOKAHEAD);
    GThreadPool *pool =
        g_thread_pool_new(work, &batch, (int)MIN(g_get_num_processors(), inputs->len), TRUE, NULL);

    Totals totals = {0};
    fputs(options->format->opening, stdout);
    for (guint printed = 0, started = 0; printed < inputs->len; printed++) {
        for (; started < MIN(printed + LOOKAHEAD, inputs->len); started++) {
            jobs[started % LOOKAHEAD] = (Job){&g_array_index(inputs, Input, started)};
            g_thread_pool_push(pool, &jobs[started % LOOKAHEAD], NULL);
        }
        wait_for(&batch, &jobs[printed % LOOKAHEAD]);
        print_job(&batch, &jobs[printed % LOOKAHEAD], &totals);
        show_progress(&batch, printed + 1, inputs->len);
    }
    g_thread_pool_free(pool, FALSE, TRUE);
    hide_progress(&batch);

    g_autoptr(GString) closing = g_string_new(NULL);
    options->format->append_closing(closing, &totals, options->colour);
    fputs(closing->str, stdout);
    g_cond_clear(&batch.finished);
    g_mutex_clear(&batch.lock);
    return totals;
}
