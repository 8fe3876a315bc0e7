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
