#include "app/lsp/channel.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <unistd.h>

#include "app/lsp/guard.h"
#include "app/lsp/protocol.h"

struct Channel {
    JsonrpcInputStream *in;
    JsonrpcOutputStream *out;
    bool is_reading;
    GAsyncResult *arrival;
};

Channel *channel_open(void) {
    g_autoptr(GInputStream) in = g_unix_input_stream_new(STDIN_FILENO, FALSE);
    g_autoptr(GInputStream) guarded = guarded_stream_new(in);
    g_autoptr(GOutputStream) out = g_unix_output_stream_new(STDOUT_FILENO, FALSE);
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){jsonrpc_input_stream_new(guarded), jsonrpc_output_stream_new(out)};
    return channel;
}

void channel_close(Channel *channel) {
    g_object_unref(channel->in);
    g_object_unref(channel->out);
    g_free(channel);
}

static void store_arrival(G_GNUC_UNUSED GObject *stream, GAsyncResult *result, gpointer channel) {
    ((Channel *)channel)->arrival = g_object_ref(result);
}

static void read_until(Channel *channel, const bool *is_late) {
    if (!channel->is_reading)
        jsonrpc_input_stream_read_message_async(channel->in, NULL, store_arrival, channel);
    channel->is_reading = true;
    while (!channel->arrival && !*is_late)
        g_main_context_iteration(NULL, TRUE);
}

static gboolean raise_flag(gpointer flag) {
    *(bool *)flag = true;
    return G_SOURCE_CONTINUE;
}

bool channel_wait(Channel *channel, guint milliseconds) {
    bool is_late = false;
    guint timer = g_timeout_add(milliseconds, raise_flag, &is_late);
    read_until(channel, &is_late);
    g_source_remove(timer);
    return channel->arrival != NULL;
}

// The library reports the end of the input as a plain failure.
static void pass_on(const GError *problem, GError **error) {
    if (problem->domain != G_IO_ERROR && problem->domain != G_CONVERT_ERROR)
        rpc_refuse(error, RPC_PARSE_ERROR, "the message is not JSON in UTF-8, or it nests too deep");
    else if (!g_error_matches(problem, G_IO_ERROR, G_IO_ERROR_FAILED))
        g_set_error(error, problem->domain, problem->code,
                    "a message needs a true Content-Length, of 16 MiB at most (%s)", problem->message);
}

GVariant *channel_receive(Channel *channel, GError **error) {
    read_until(channel, &(bool){false});
    g_autoptr(GAsyncResult) arrival = g_steal_pointer(&channel->arrival);
    channel->is_reading = false;
    GVariant *message = NULL;
    g_autoptr(GError) problem = NULL;
    if (!jsonrpc_input_stream_read_message_finish(channel->in, arrival, &message, &problem))
        pass_on(problem, error);
    return message;
}

// If the editor has gone, the next read says so.
static void transmit(Channel *channel, GVariant *floating) {
    g_autoptr(GVariant) message = g_variant_ref_sink(floating);
    jsonrpc_output_stream_write_message(channel->out, message, NULL, NULL);
}

static GVariant *or_null(GVariant *value) {
    return value ?: g_variant_new_maybe(G_VARIANT_TYPE_VARIANT, NULL);
}

void channel_reply(Channel *channel, GVariant *id, GVariant *result) {
    transmit(channel, g_variant_new_parsed("{'jsonrpc': <'2.0'>, 'id': %v, 'result': %v}", or_null(id),
                                           or_null(result)));
}

void channel_refuse(Channel *channel, GVariant *id, const GError *error) {
    int code = error->domain == RPC_ERROR ? error->code : RPC_REQUEST_FAILED;
    transmit(channel, g_variant_new_parsed(
                          "{'jsonrpc': <'2.0'>, 'id': %v, 'error': <{'code': <%i>, 'message': <%s>}>}",
                          or_null(id), code, error->message));
}

void channel_notify(Channel *channel, const char *method, GVariant *params) {
    transmit(channel,
             g_variant_new_parsed("{'jsonrpc': <'2.0'>, 'method': <%s>, 'params': %v}", method, params));
}
