// JSON-RPC messages on standard input and output.
//
// It uses jsonrpc-glib's streams and not its server, which hangs up on the first message that is not JSON.
// Callbacks only store what arrives, so nothing runs behind the caller's back.
#pragma once

#include <jsonrpc-glib.h>
#include <stdbool.h>

typedef struct Channel Channel;

Channel *channel_open(void);
void channel_close(Channel *channel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Channel, channel_close)

// Whether channel_receive() has something to say within this time.
bool channel_wait(Channel *channel, guint milliseconds);

// NULL without an error at the end of the input. After an error of RPC_ERROR the next message can still be
// read.
GVariant *channel_receive(Channel *channel, GError **error);

// These take floating references. A NULL `id` or `result` is JSON's null.
void channel_reply(Channel *channel, GVariant *id, GVariant *result);
void channel_refuse(Channel *channel, GVariant *id, const GError *error);
void channel_notify(Channel *channel, const char *method, GVariant *params);
