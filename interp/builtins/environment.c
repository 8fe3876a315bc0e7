// What a program can ask of DOS. The environment is the machine's own, and never the host's.
#include "interp/builtins/call.h"

// NAME=value, or the empty string that ends them all.
static char *find_setting(char *settings, Text name) {
    while (*settings && !(strlen(settings) > name.length && settings[name.length] == '=' &&
                          g_ascii_strncasecmp(settings, name.bytes, name.length) == 0))
        settings += strlen(settings) + 1;
    return settings;
}

static BasicError numbered_setting(Call *call) {
    const char *setting = call->machine->environment;
    for (int number = take_ranged(call, 0, 1, G_MAXUINT8); number > 1 && *setting; number--)
        setting += strlen(setting) + 1;
    return give_text(call, text_of(setting));
}

static BasicError get_setting(Call *call) {
    if (!is_text(call, 0))
        return numbered_setting(call);
    Text name = take_text(call, 0);
    if (name.length == 0)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "the name is empty");
    const char *setting = find_setting(call->machine->environment, name);
    return give_text(call, text_of(*setting ? setting + name.length + 1 : ""));
}

static void remove_setting(char settings[ENVIRONMENT_SIZE], Text name) {
    char *setting = find_setting(settings, name);
    size_t size = *setting ? strlen(setting) + 1 : 0;
    memmove(setting, setting + size, settings + ENVIRONMENT_SIZE - (setting + size));
    memset(settings + ENVIRONMENT_SIZE - size, 0, size);
}

// An empty value, or a semicolon, removes the setting.
static BasicError set_setting(Call *call) {
    Text text = take_text(call, 0);
    TRY(call->error);
    g_autofree char *setting = g_strndup(text.bytes, text.length);
    const char *equals = strchr(setting, '=');
    if (!equals || equals == setting)
        return call_fail(call, ERR_ILLEGAL_FUNCTION_CALL, "a setting is NAME=value");
    char *settings = call->machine->environment;
    remove_setting(settings, (Text){setting, equals - setting});
    if (g_str_equal(equals, "=") || g_str_equal(equals, "=;"))
        return ERR_NONE;
    char *end = find_setting(settings, text_of(""));
    if (end + strlen(setting) + 2 > settings + ENVIRONMENT_SIZE)
        return call_fail(call, ERR_OUT_OF_MEMORY, "the environment holds %d bytes", ENVIRONMENT_SIZE);
    for (const char *from = setting; *from; from++)
        *end++ = from < equals ? g_ascii_toupper(*from) : *from;
    return ERR_NONE;
}

// No device ever fails, and DOS has no error to add.
static BasicError no_error_code(Call *call) {
    if (is_given(call, 0))
        take_ranged(call, 0, 0, 3);
    return give_integer(call, 0);
}

static BasicError no_device_name(Call *call) {
    return give_text(call, text_of(""));
}

const Builtin environment_builtins[] = {
    {COMMAND(ENVIRON) = set_setting},   {FUNCTION(ENVIRON) = get_setting},
    {FUNCTION(ERDEV) = no_error_code},  {FUNCTION(ERDEV_NAME) = no_device_name},
    {FUNCTION(EXTERR) = no_error_code}, {0},
};
