#include "server/work/broker.h"

#include "lib/base/library.h"
#include "lib/net/http.h"
#include "lib/skill/digest.h"

#include <nats/nats.h>

#define FUNCTIONS(each) \
    each(natsOptions_Create) each(natsOptions_Destroy) each(natsOptions_SetURL) each(natsOptions_SetAllowReconnect) \
        each(natsOptions_SetSendAsap) each(natsOptions_SetSecure) each(natsOptions_LoadCATrustedCertificates) \
            each(natsConnection_Connect) each(natsConnection_Destroy) each(natsConnection_Status) \
                each(natsConnection_JetStream) each(jsOptions_Init) each(jsCtx_Destroy) each(jsStreamConfig_Init) \
                    each(js_AddStream) each(jsConsumerConfig_Init) each(js_AddConsumer) each(js_Publish) \
                        each(jsSubOptions_Init) each(js_PullSubscribe) each(natsSubscription_Fetch) \
                            each(natsSubscription_Destroy) each(natsMsg_GetData) each(natsMsg_GetDataLength) \
                                each(natsMsg_Ack) each(natsMsgList_Destroy) each(natsStatus_GetText) \
                                    each(nats_CloseAndWait)

#define TEXT_OF(macro) #macro
#define SONAME(major, minor) "libnats.so." TEXT_OF(major) "." TEXT_OF(minor)
#define CONSUMER "workers"

enum { WAIT_MS = 2000, JOB_ID_BYTES = 64 };

static struct {
    FUNCTIONS(LIBRARY_SLOT)
} nats;

DEFINE_CLEANUP(options_cleanup, natsOptions *, nats.natsOptions_Destroy)

struct broker {
    const char *url, *stream;
    natsConnection *connection;
    jsCtx *jetstream;
    natsSubscription *subscription;
};

bool broker_open(struct arena *arena, const char *url, const char *origin, struct broker **out, struct error *err)
{
    struct digest name = digest_of(slice_of(origin));
    if (!slice_starts(slice_of(url), "nats://") && !slice_starts(slice_of(url), "tls://"))
        return fail(err, ERROR_USAGE, "--queue takes nats://HOST:PORT or tls://HOST:PORT, not %s",
                    http_public_url(arena, url));
    if (!library_load(SONAME(NATS_VERSION_MAJOR, NATS_VERSION_MINOR), FUNCTIONS(LIBRARY_NAME), &nats, err))
        return false;
    *out = ARENA_NEW(arena, struct broker);
    **out = (struct broker){.url = url, .stream = arena_printf(arena, "skillvet_%.16s", name.hex)};
    return true;
}

static void disconnect(struct broker *broker)
{
    nats.natsSubscription_Destroy(broker->subscription);
    nats.jsCtx_Destroy(broker->jetstream);
    nats.natsConnection_Destroy(broker->connection);
    *broker = (struct broker){.url = broker->url, .stream = broker->stream};
}

void broker_close(struct broker *broker)
{
    disconnect(broker);
    nats.nats_CloseAndWait(WAIT_MS);
}

static bool check(struct broker *broker, natsStatus status, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (status == NATS_OK)
        return true;
    bool was_connected = broker->connection;
    disconnect(broker);
    return fail(err, ERROR_SYSTEM, "%s: %s%s", http_public_url(arena, broker->url), nats.natsStatus_GetText(status),
                was_connected && status == NATS_NO_RESPONDERS ? "; is nats-server started with -js?" : "");
}

/* A job has a subject of its own that keeps one message, so offering it again piles nothing up. */
static natsStatus make_stream(struct broker *broker)
{
    AUTO_ARENA *arena = arena_open();
    jsStreamConfig stream;
    jsConsumerConfig consumer;
    nats.jsStreamConfig_Init(&stream);
    stream.Name = broker->stream;
    stream.Subjects = (const char *[]){arena_printf(arena, "%s.*", broker->stream)};
    stream.SubjectsLen = 1;
    stream.Retention = js_WorkQueuePolicy;
    stream.MaxMsgsPerSubject = 1;
    nats.jsConsumerConfig_Init(&consumer);
    consumer.Durable = CONSUMER;
    consumer.AckPolicy = js_AckExplicit;
    natsStatus status = nats.js_AddStream(NULL, broker->jetstream, &stream, NULL, NULL);
    return status != NATS_OK ? status
                             : nats.js_AddConsumer(NULL, broker->jetstream, broker->stream, &consumer, NULL, NULL);
}

static bool connect_if_needed(struct broker *broker, struct error *err)
{
    CLEANUP(options_cleanup) natsOptions *options = NULL;
    const char *authorities = getenv("SSL_CERT_FILE") ? getenv("SSL_CERT_FILE") : "/etc/ssl/certs/ca-certificates.crt";
    jsOptions patience;
    if (broker->connection && nats.natsConnection_Status(broker->connection) == NATS_CONN_STATUS_CONNECTED)
        return true;
    disconnect(broker);
    nats.jsOptions_Init(&patience);
    patience.Wait = WAIT_MS;
    return check(broker, nats.natsOptions_Create(&options), err) &&
           check(broker, nats.natsOptions_SetURL(options, broker->url), err) &&
           check(broker, nats.natsOptions_SetAllowReconnect(options, false), err) &&
           check(broker, nats.natsOptions_SetSendAsap(options, true), err) &&
           (!slice_starts(slice_of(broker->url), "tls://") ||
            (check(broker, nats.natsOptions_SetSecure(options, true), err) &&
             check(broker, nats.natsOptions_LoadCATrustedCertificates(options, authorities), err))) &&
           check(broker, nats.natsConnection_Connect(&broker->connection, options), err) &&
           check(broker, nats.natsConnection_JetStream(&broker->jetstream, broker->connection, &patience), err) &&
           check(broker, make_stream(broker), err);
}

bool broker_offer(struct broker *broker, const char *job, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return connect_if_needed(broker, err) &&
           check(broker,
                 nats.js_Publish(NULL, broker->jetstream, arena_printf(arena, "%s.%s", broker->stream, job), job,
                                 (int)strlen(job), NULL, NULL),
                 err);
}

bool broker_take(struct broker *broker, struct arena *arena, int milliseconds, const char **job, struct error *err)
{
    natsMsgList list = {0};
    jsSubOptions bound;
    *job = NULL;
    nats.jsSubOptions_Init(&bound);
    bound.Stream = broker->stream;
    bound.Consumer = CONSUMER;
    if (!connect_if_needed(broker, err) ||
        (!broker->subscription &&
         !check(broker,
                nats.js_PullSubscribe(&broker->subscription, broker->jetstream,
                                      arena_printf(arena, "%s.*", broker->stream), CONSUMER, NULL, &bound, NULL),
                err)))
        return false;
    natsStatus status = nats.natsSubscription_Fetch(&list, broker->subscription, 1, milliseconds, NULL);
    if (status == NATS_OK && list.Count) {
        struct slice text = {nats.natsMsg_GetData(list.Msgs[0]), (size_t)nats.natsMsg_GetDataLength(list.Msgs[0])};
        *job = text.len <= JOB_ID_BYTES && slice_only(text, SET_ALNUM) ? arena_string(arena, text) : NULL;
        /* At once: from here on it is the lease in the database that sees to the job. */
        status = nats.natsMsg_Ack(list.Msgs[0], NULL);
    }
    nats.natsMsgList_Destroy(&list);
    return status == NATS_TIMEOUT || check(broker, status, err);
}
