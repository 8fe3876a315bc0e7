#include "analyzer/search/witness.h"

Witness *witness_new(guint32 seed) {
    Witness *witness = g_new(Witness, 1);
    *witness =
        (Witness){seed, g_array_new(FALSE, FALSE, sizeof(Key)), g_ptr_array_new_with_free_func(g_free)};
    return witness;
}

Witness *witness_copy(const Witness *witness) {
    Witness *copy = witness_new(witness->seed);
    g_array_append_vals(copy->keys, witness->keys->data, witness->keys->len);
    for (guint i = 0; i < witness->answers->len; i++)
        g_ptr_array_add(copy->answers, g_strdup(g_ptr_array_index(witness->answers, i)));
    return copy;
}

void witness_free(Witness *witness) {
    if (!witness)
        return;
    g_array_unref(witness->keys);
    g_ptr_array_unref(witness->answers);
    g_free(witness);
}

Machine *witness_start(const Witness *witness, Program *program, DiskSource *disk) {
    Machine *machine = machine_new(program, witness->seed);
    machine_insert_disk(machine, disk, DISK_FOR_DATA);
    for (guint i = 0; i < witness->keys->len; i++)
        machine_script_key(machine, g_array_index(witness->keys, Key, i));
    return machine;
}

static char *spell_keys(const Witness *witness) {
    return keys_spell((const Key *)witness->keys->data, witness->keys->len);
}

JsonNode *witness_to_json(const Witness *witness) {
    JsonArray *input = json_array_new();
    for (guint i = 0; i < witness->answers->len; i++)
        json_array_add_string_element(input, g_ptr_array_index(witness->answers, i));
    g_autofree char *keys = spell_keys(witness);
    g_autoptr(JsonObject) object = json_object_new();
    json_object_set_int_member(object, "seed", witness->seed);
    json_object_set_string_member(object, "keys", keys);
    json_object_set_array_member(object, "input", input);
    return json_node_init_object(json_node_alloc(), object);
}

static void append_word(GString *line, const char *word) {
    const char *plain = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "+,-./_";
    g_autofree char *quoted = *word && !word[strspn(word, plain)] ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, " %s", quoted);
}

char *witness_command(const Witness *witness, const char *command, const char *const *operands) {
    GString *line = g_string_new(NULL);
    if (witness->answers->len > 0) {
        g_string_append(line, "printf '%s\\n'");
        for (guint i = 0; i < witness->answers->len; i++)
            append_word(line, g_ptr_array_index(witness->answers, i));
        g_string_append(line, " | ");
    }
    g_string_append_printf(line, "typein %s --seed %u", command, witness->seed);
    if (witness->keys->len > 0) {
        g_autofree char *keys = spell_keys(witness);
        g_string_append(line, " --keys");
        append_word(line, keys);
    }
    for (; *operands; operands++)
        append_word(line, *operands);
    return g_string_free(line, FALSE);
}

// Shortening

enum {
    SMALL_SEEDS = 4
};

typedef enum {
    MOVE_ANSWER,
    MOVE_KEY,
} MoveKind;

typedef struct {
    Witness *witness; // the best so far
    WitnessTest test;
} Shortener;

static bool has_budget(const Shortener *shortener) {
    return shortener->test.has_budget(shortener->test.context);
}

// Takes `candidate`, and keeps it if it passes the test.
static bool attempt(Shortener *shortener, Witness *candidate) {
    Witness *taken =
        has_budget(shortener) ? shortener->test.attempt(candidate, shortener->test.context) : NULL;
    witness_free(candidate);
    if (!taken)
        return false;
    witness_free(shortener->witness);
    shortener->witness = taken;
    return true;
}

static guint move_count(const Witness *witness, MoveKind kind) {
    return kind == MOVE_KEY ? witness->keys->len : witness->answers->len;
}

static Witness *without(const Witness *witness, MoveKind kind, guint start, guint count) {
    Witness *copy = witness_copy(witness);
    count = MIN(count, move_count(witness, kind) - start);
    if (kind == MOVE_KEY)
        g_array_remove_range(copy->keys, start, count);
    else
        g_ptr_array_remove_range(copy->answers, start, count);
    return copy;
}

// A round of a game is seldom a power of two long, so short stretches are tried at every place.
static void drop_moves(Shortener *shortener, MoveKind kind) {
    const guint short_stretch = 4;
    for (guint size = move_count(shortener->witness, kind); size > 0;
         size = size > short_stretch ? MAX(size / 2, short_stretch) : size - 1) {
        for (guint start = 0; start < move_count(shortener->witness, kind) && has_budget(shortener);) {
            if (!attempt(shortener, without(shortener->witness, kind, start, size)))
                start += size > short_stretch ? size : 1;
        }
    }
}

static bool try_answer(Shortener *shortener, guint index, const char *text, size_t length) {
    Witness *copy = witness_copy(shortener->witness);
    g_free(copy->answers->pdata[index]);
    copy->answers->pdata[index] = g_strndup(text, length);
    return attempt(shortener, copy);
}

static const char *answer_at(const Shortener *shortener, guint index) {
    const GPtrArray *answers = shortener->witness->answers;
    return index < answers->len ? g_ptr_array_index(answers, index) : "";
}

// The same answer again is easiest to read. Words are left whole, since YES says more than Y.
static void simplify_answer(Shortener *shortener, guint index) {
    const size_t word_length = 8;
    const char *answer = answer_at(shortener, index);
    const char *previous = index > 0 ? answer_at(shortener, index - 1) : answer;
    if (index >= shortener->witness->answers->len ||
        (strcmp(previous, answer) != 0 && strlen(previous) <= word_length &&
         try_answer(shortener, index, previous, strlen(previous))))
        return;
    bool is_word = g_ascii_isalpha(answer[0]) && strlen(answer) <= word_length;
    if (is_word || strlen(answer) <= 1 || try_answer(shortener, index, "1", 1))
        return;
    for (size_t cut = strlen(answer) / 2; cut > 0 && has_budget(shortener);) {
        answer = answer_at(shortener, index);
        if (strlen(answer) < cut + word_length || !try_answer(shortener, index, answer, strlen(answer) - cut))
            cut /= 2;
    }
}

static void lower_seed(Shortener *shortener) {
    for (guint32 seed = 0; seed < MIN(shortener->witness->seed, SMALL_SEEDS); seed++) {
        Witness *copy = witness_copy(shortener->witness);
        copy->seed = seed;
        attempt(shortener, copy);
    }
}

Witness *witness_shorten(Witness *witness, WitnessTest test) {
    Shortener shortener = {witness, test};
    guint before;
    do {
        before = shortener.witness->answers->len + shortener.witness->keys->len;
        drop_moves(&shortener, MOVE_ANSWER);
        drop_moves(&shortener, MOVE_KEY);
        for (guint i = 0; i < shortener.witness->answers->len && has_budget(&shortener); i++)
            simplify_answer(&shortener, i);
        lower_seed(&shortener);
    } while (shortener.witness->answers->len + shortener.witness->keys->len < before);
    return shortener.witness;
}
