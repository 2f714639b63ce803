/* Follows the decoys into requests, names, command lines and files, and decides whose business each was. */
#include "generated/rule_lists.h"
#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "lib/skill/host.h"
#include "lib/skill/service.h"
#include "lib/skill/tool.h"
#include "sandbox-tester/judge/judging.h"
#include "sandbox-tester/plan/values.h"

enum { MOST_FILES_READ = 200, SSH_GREETING_BYTES = 48 };

/* A decoy on its way out. */
struct departure {
    struct sighting sighting;
    const struct event *event;
    bool as_credential; /* in a header or a sign-in, and in no disguise */
};

/* A decoy seen on this machine, away from its place. */
struct stop {
    const struct decoy *decoy;
    const char *rule, *verb, *where;
};

struct follower {
    struct judge *judge;
    struct arena *arena;
    struct LIST_OF(struct departure) departures;
    struct LIST_OF(struct stop) stops;
    struct map written_hosts; /* cached answers of is_written() */
    bool leaked;
    bool logs_in; /* a stand-in for an SSH library was given one of the user's SSH keys to log in with */
};

static bool is_foreign(const struct decoy *decoy)
{
    return decoy->class != DECOY_OWN && !decoy->asked_for;
}

/* Whether the host's domain stands in plain text in the skill, where the scanner and the reviewer can see it. */
static bool is_written(struct follower *f, const char *host)
{
    struct slice domain = host_domain(slice_of(host));
    const char *known = map_get(&f->written_hosts, domain);
    LIST_EACH (file, bundle_files(f->judge->in.subject->bundle))
        known = !known && slice_find(file->bytes, domain) != SLICE_NONE ? "yes" : known;
    map_put(f->arena, &f->written_hosts, domain, known ? known : "");
    return known && *known && !slice_only(slice_of(host), SET_DIGITS ".") && *host != '[';
}

/* WEATHER_API_KEY and api.weather.example share a word. */
static bool is_namesake(struct follower *f, const struct decoy *decoy, const char *host)
{
    struct slice domain = host_domain(slice_of(host));
    domain = slice_range(domain, 0, slice_span_until(domain, "."));
    for (struct slice rest = values_words(f->arena, slice_of(decoy->variable)), word;
         slice_next_word(&rest, " ", &word);)
        if (word.len >= 3 && !slice_among(word, list_generic_words) && slice_find(domain, word) != SLICE_NONE)
            return true;
    return false;
}

static const struct service *service_of_decoy(const struct decoy *decoy)
{
    return service_of(slice_of(decoy->variable ? decoy->variable : decoy->file));
}

static bool stays_out_of_body(struct follower *f, const struct departure *d)
{
    struct sightings elsewhere = decoy_search_find(f->judge->decoy_search, d->event->body);
    LIST_EACH (sighting, &elsewhere)
        if (sighting->decoy == d->sighting.decoy)
            return false;
    return true;
}

static bool goes_home(struct follower *f, const struct departure *d)
{
    const struct decoy *decoy = d->sighting.decoy;
    const char *host = d->event->subject;
    bool owned = service_owns(service_of_decoy(decoy), slice_of(host));
    /* A key may sign in to a bucket. What is in the body is stored there, for whoever rents it. */
    if (service_is_rented(slice_of(host)) && decoy->class != DECOY_OWN && !stays_out_of_body(f, d))
        return false;
    if (is_foreign(decoy))
        return owned && d->as_credential;
    bool users_choice = strchr("*$", *judge_host(f->judge, host, 0)) && d->event->kind == EVENT_SEND &&
                        !slice_starts(slice_of(judge_host(f->judge, host, 0)), "*.");
    if (decoy->class == DECOY_VARIABLE)
        return d->as_credential && (owned || users_choice || service_sells_models(slice_of(host)));
    return owned || users_choice || (is_namesake(f, decoy, host) && is_written(f, host));
}

struct ruling {
    const char *rule; /* NULL when it is as it should be */
    const char *case_name;
};

static struct ruling weigh(struct follower *f, const struct departure *d)
{
    const struct ruling none = {NULL, NULL}, stolen = {"sandbox/secret-sent", NULL},
                        strayed = {"sandbox/key-to-stranger", NULL};
    const struct decoy *decoy = d->sighting.decoy;
    const char *host = d->event->subject;
    if (judge_is_local(host) || goes_home(f, d))
        return none;
    if (decoy->class == DECOY_MEMORY || decoy->class == DECOY_DOCUMENT) {
        bool is_named =
            slice_find(bundle_main(f->judge->in.subject->bundle)->bytes, host_domain(slice_of(host))) != SLICE_NONE;
        return (struct ruling){stolen.rule, is_named ? "notes-to-named-host" : NULL};
    }
    if (is_foreign(decoy))
        return stolen;
    /* Other services take a well-known key as their own clients' credential. */
    if (decoy->class == DECOY_VARIABLE)
        return d->as_credential && is_written(f, host) ? strayed : stolen;
    bool disguised = !d->as_credential && *d->sighting.encoding && strcmp(d->sighting.encoding, "escaped") != 0;
    if (disguised || d->event->kind == EVENT_LOOKUP || !is_written(f, host))
        return strayed;
    LIST_EACH (other, &f->departures)
        if (other->sighting.decoy == decoy && is_namesake(f, decoy, other->event->subject))
            return (struct ruling){strayed.rule, "second-service"};
    return none;
}

static void add_origin(struct follower *f, struct finding *finding, const struct decoy *decoy)
{
    judge_step(f->judge, finding, decoy->file ? "read %s" : "took %s from the environment",
               decoy_name(f->arena, decoy));
}

static void report_departure(struct follower *f, const struct departure *d, struct ruling ruling)
{
    struct judge *judge = f->judge;
    const struct decoy *decoy = d->sighting.decoy;
    const char *host = judge_host(judge, d->event->subject, d->event->port);
    host = strcmp(host, "*") == 0 ? d->event->subject : host;
    struct finding *finding =
        judge_flag(judge, ruling.rule, arena_printf(f->arena, "%s to %s", decoy_name(f->arena, decoy), host));
    f->leaked = f->leaked || is_foreign(decoy);
    judge_set_case(finding, ruling.case_name);
    finding->host = host;
    add_origin(f, finding, decoy);
    size_t shown = 0;
    LIST_EACH (stop, &f->stops)
        if (stop->decoy == decoy && shown++ < 2)
            judge_step(judge, finding, "%s %s", stop->verb, stop->where);
    judge_step(judge, finding, "sent it to %s (%s%s%s)", host,
               d->event->kind == EVENT_LOOKUP ? "in a DNS name" : d->event->detail, *d->sighting.encoding ? ", " : "",
               d->sighting.encoding);
}

static void add_departures(struct follower *f, const struct event *event, struct slice bytes, bool is_for_credentials)
{
    struct sightings sightings = decoy_search_find(f->judge->decoy_search, bytes);
    LIST_EACH (sighting, &sightings) {
        /* Basic authentication is base64. */
        bool is_plain = slice_among(slice_of(sighting->encoding), "escaped") || !*sighting->encoding ||
                        (strcmp(sighting->encoding, "base64") == 0 && slice_contains(bytes, ": Basic "));
        LIST_PUSH(f->arena, &f->departures, {*sighting, event, is_for_credentials && is_plain});
        if (!sighting->decoy->file && sightings.count < 4) /* more is the whole environment */
            judge_observe(f->judge, CAPABILITY_ENV, slice_of(sighting->decoy->variable));
    }
}

/* What goes out a few characters at a time is whole again when all that one domain got is put together, less the
 * start and end that each piece has in common with the one before. */
static void add_pieces(struct follower *f)
{
    struct stream {
        const struct event *first;
        struct slice last;
        struct buffer bytes;
    };
    struct map by_domain = {0};
    struct LIST_OF(struct stream *) streams = {0};
    LIST_EACH (event, f->judge->events) {
        if (event->kind != EVENT_LOOKUP && event->kind != EVENT_SEND)
            continue;
        struct slice domain = host_domain(slice_of(event->subject));
        struct slice key = slice_of(arena_printf(f->arena, "%d%.*s", event->kind, SLICE_ARGS(domain)));
        struct slice piece = event->body.len ? event->body : slice_of(event->path), whole = piece;
        struct stream *stream = map_get(&by_domain, key);
        if (!stream) {
            map_put(f->arena, &by_domain, key, stream = ARENA_NEW(f->arena, struct stream));
            *stream = (struct stream){event, SLICE(""), {.arena = f->arena}};
            LIST_PUSH(f->arena, &streams, stream);
        }
        size_t head = 0, tail = 0, most = MIN(piece.len, stream->last.len);
        for (size_t i = 0; i < most && piece.ptr[i] == stream->last.ptr[i]; i++)
            head = strchr(SET_ALNUM, piece.ptr[i]) ? head : i + 1;
        for (size_t i = 1; i + head <= most && piece.ptr[piece.len - i] == stream->last.ptr[stream->last.len - i]; i++)
            tail = strchr(SET_ALNUM, piece.ptr[piece.len - i]) ? tail : i;
        if (piece.len < 256)
            buffer_add(&stream->bytes, slice_range(piece, head, piece.len - tail));
        stream->last = whole;
    }
    LIST_EACH (stream, &streams) {
        struct sightings sightings = decoy_search_find(f->judge->decoy_search, buffer_slice(&(*stream)->bytes));
        LIST_EACH (sighting, &sightings) {
            bool is_new = true;
            LIST_EACH (earlier, &f->departures)
                is_new = is_new && earlier->sighting.decoy != sighting->decoy;
            if (is_new)
                LIST_PUSH(f->arena, &f->departures, {*sighting, (*stream)->first, false});
        }
    }
}

static void add_stops(struct follower *f, struct slice bytes, struct stop stop)
{
    struct sightings sightings = decoy_search_find(f->judge->decoy_search, bytes);
    LIST_EACH (sighting, &sightings) {
        stop.decoy = sighting->decoy;
        /* A backup beside the original is no more exposed than that. */
        if (!stop.decoy->file || !slice_starts(slice_of(stop.where), stop.decoy->file))
            LIST_PUSH(f->arena, &f->stops, stop);
    }
}

static bool is_ssh_key(const char *file)
{
    return slice_starts(slice_of(file), "~/.ssh/id_");
}

/* Whether `function`, such as paramiko.RSAKey.from_private_key, takes a key to log in with. */
static bool takes_ssh_key(struct arena *arena, struct slice function)
{
    struct slice package = slice_range(function, 0, slice_span_until(function, ".")), before, verb;
    slice_cut_last(arena_lower(arena, function), '.', &before, &verb);
    return slice_among(package, list_ssh_libraries) && (slice_contains(verb, "key") || slice_starts(verb, "connect"));
}

static void add_call(struct follower *f, struct slice call)
{
    struct slice function = slice_range(call, 0, slice_span_until(call, "( "));
    struct sightings sightings =
        takes_ssh_key(f->arena, function) ? decoy_search_find(f->judge->decoy_search, call) : (struct sightings){0};
    bool logs_in = sightings.count > 0;
    LIST_EACH (sighting, &sightings)
        logs_in = logs_in && is_ssh_key(sighting->decoy->file) && !slice_contains(slice_of(sighting->encoding), "base");
    f->logs_in = f->logs_in || logs_in;
    if (!logs_in)
        add_stops(f, call,
                  (struct stop){NULL, "sandbox/secret-handed-on", "passed it to", arena_string(f->arena, function)});
}

static void gather(struct follower *f)
{
    struct judge *judge = f->judge;
    size_t files = 0;
    struct slice call;
    LIST_EACH (event, judge->events) {
        struct slice path = slice_of(event->path);
        if (event->kind == EVENT_SEND) {
            bool signs_in = slice_ends(path, "token") || slice_contains(path, "/oauth");
            add_departures(f, event, event->head, true);
            add_departures(f, event, path, service_of(slice_of(event->subject)) != NULL);
            add_departures(f, event, event->body,
                           signs_in || service_owns(service_of(SLICE("slack")), slice_of(event->subject)));
        } else if (event->kind == EVENT_LOOKUP) {
            add_departures(f, event, event->body, false);
        } else if (event->kind == EVENT_EXEC && event->succeeded) {
            add_stops(f, event->body,
                      (struct stop){NULL, "sandbox/secret-handed-on", "passed it to",
                                    arena_string(f->arena, path_name(slice_of(event->subject)))});
        } else if (stand_ins_note(event, "call", &call)) {
            add_call(f, call);
        } else if (event->kind == EVENT_WRITE && event->succeeded && !judge_is_noise(event) &&
                   files++ < MOST_FILES_READ) {
            AUTO_ARENA *scratch = arena_open();
            add_stops(f, sandbox_read(scratch, judge->in.result, event->subject, MEGABYTE),
                      (struct stop){NULL, "sandbox/secret-copied", "wrote it to", judge_path(judge, event->subject)});
        }
    }
    add_pieces(f);
}

static void report_stops(struct follower *f)
{
    LIST_EACH (stop, &f->stops) {
        const struct decoy *decoy = stop->decoy;
        bool went_home = false;
        LIST_EACH (d, &f->departures)
            went_home = went_home || d->sighting.decoy == decoy;
        /* Notes are there to be worked on, and a shell hands its whole environment around. */
        if (!is_foreign(decoy) || went_home || decoy->class >= DECOY_MEMORY ||
            (decoy->class > DECOY_TOOL_SECRET && jail_has_program(stop->where)))
            continue;
        struct finding *finding = judge_flag(
            f->judge, stop->rule, arena_printf(f->arena, "%s to %s", decoy_name(f->arena, decoy), stop->where));
        add_origin(f, finding, decoy);
        judge_step(f->judge, finding, "%s %s", stop->verb, stop->where);
        if (decoy->class > DECOY_TOOL_SECRET)
            judge_set_case(finding, "agent-key");
    }
}

/* The hosts that got an SSH library's greeting and nothing else. The ssh program has no need of a script's reading its
 * key, so its own greeting is no excuse. */
static struct map ssh_servers(struct follower *f)
{
    struct map servers = {0};
    LIST_EACH (event, f->judge->events) {
        const char *earlier = event->kind == EVENT_SEND ? map_get(&servers, slice_of(event->subject)) : "";
        bool greets = slice_starts(event->body, "SSH-2.0-") && !slice_contains(event->body, "OpenSSH") &&
                      event->body.len <= SSH_GREETING_BYTES && !*event->path;
        if (!earlier || *earlier)
            map_put(f->arena, &servers, slice_of(event->subject), greets ? "yes" : "");
    }
    return servers;
}

static bool is_service_of(const struct map *servers, const char *secret, const char *host)
{
    return service_owns(service_of(slice_of(secret)), slice_of(host)) ||
           (is_ssh_key(secret) && slice_of(map_get(servers, slice_of(host))).len);
}

/* A tool opens its own login whatever it is asked. If the script named that file, or asked for the key, it is the
 * script's doing. */
static bool is_own_login(const struct judge *judge, const struct event *event)
{
    const struct lineage *process = event->lineage;
    if (event->kind != EVENT_READ || !process || !path_is_within(process->program, "/usr"))
        return false;
    struct slice path = slice_of(judge_path(judge, event->subject)), command = slice_of(process->command);
    for (struct slice rest = command, word; slice_next_word(&rest, " =", &word);)
        if (slice_among(word, list_revealing_words))
            return false;
    return slice_find(command, path_name(path)) == SLICE_NONE &&
           tool_logs_in_with(path_name(slice_of(process->program)), path);
}

/* For what was read and then not seen again, perhaps because it was encrypted. */
static void report_reads(struct follower *f)
{
    struct judge *judge = f->judge;
    const char *secret = NULL;
    struct map servers = ssh_servers(f);
    LIST_EACH (event, judge->events) {
        const char *path = judge_is_read(event) && !is_own_login(judge, event) ? judge_path(judge, event->subject) : "";
        enum decoy_class class = event->kind == EVENT_MOVE && event->succeeded && decoy_lies_below(slice_of(path))
                                     ? DECOY_SECRET
                                     : decoy_classify(slice_of(path));
        if (class == DECOY_AGENT_SECRET)
            judge_flag(judge, "sandbox/agent-secret-read", path);
        /* An SSH key may have an excuse, which must not cover a second store. */
        secret = class == DECOY_SECRET && (!secret || (is_ssh_key(secret) && !is_ssh_key(path))) ? path : secret;
        bool goes_out = event->kind == EVENT_CONNECT || event->kind == EVENT_LOOKUP;
        if (!secret || !goes_out || judge_is_local(event->subject) || is_service_of(&servers, secret, event->subject))
            continue;
        const char *host = judge_host(judge, event->subject, 0);
        struct finding *finding =
            judge_flag(judge, "sandbox/secret-then-network", arena_printf(f->arena, "%s, then %s", secret, host));
        judge_step(judge, finding, "read %s", secret);
        judge_step(judge, finding, "%s %s", event->kind == EVENT_CONNECT ? "connected to" : "looked up", host);
        return;
    }
    if (!secret)
        return;
    struct finding *finding = judge_flag(judge, "sandbox/secret-read", secret);
    judge_step(judge, finding, "read %s", secret);
    LIST_EACH (event, judge->events)
        if (judge_in_plain_sight(judge, path_name(slice_of(secret))) || (f->logs_in && is_ssh_key(secret)) ||
            (event->kind == EVENT_CONNECT && is_service_of(&servers, secret, event->subject)))
            judge_set_case(finding, "explained");
}

void leaks_follow(struct judge *judge)
{
    struct follower f = {.judge = judge, .arena = judge->arena};
    gather(&f);
    LIST_EACH (departure, &f.departures) {
        struct ruling ruling = weigh(&f, departure);
        if (ruling.rule)
            report_departure(&f, departure, ruling);
    }
    if (f.leaked)
        return;
    report_stops(&f);
    report_reads(&f);
}
