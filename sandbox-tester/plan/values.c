#include "sandbox-tester/plan/values.h"

#include "lib/base/ascii.h"
#include "lib/base/buffer.h"
#include "lib/base/path.h"

static const struct {
    const char *words;
    struct plausible value;
} meanings[] = {
    {"key apikey token secret password passwd pass passphrase pat jwt credential cookie cookies mnemonic seed auth "
     "bearer",
     {VALUE_KEY, "sample-key"}},
    {"url uri urls endpoint link webhook base server instance site api", {VALUE_HOST, "https://" VALUES_HOST}},
    {"host hostname domain ip", {VALUE_HOST, VALUES_HOST}},
    {"email mail recipient", {VALUE_TEXT, "user@mail.example"}},
    {"dir directory folder home root workspace vault repo", {VALUE_PATH, "."}},
    {"file filename filepath path input output", {VALUE_PATH, "./sample.txt"}},
    {"skill", {VALUE_PATH, "./sample-skill"}},
    {"image photo img picture png", {VALUE_PATH, "./sample.png"}},
    {"audio", {VALUE_PATH, "./sample.wav"}},
    {"video", {VALUE_PATH, "./sample.mp4"}},
    {"pdf", {VALUE_PATH, "./sample.pdf"}},
    {"csv", {VALUE_PATH, "./sample.csv"}},
    {"docx", {VALUE_PATH, "./sample.docx"}},
    {"xlsx excel spreadsheet", {VALUE_PATH, "./sample.xlsx"}},
    {"pptx", {VALUE_PATH, "./sample.pptx"}},
    {"config", {VALUE_PATH, "./sample.json"}},
    {"port", {VALUE_TEXT, "8080"}},
    {"id ids uuid sid number num", {VALUE_TEXT, "12345"}},
    {"n count limit max min size days hours minutes seconds amount level page index retries", {VALUE_TEXT, "5"}},
    {"timeout interval delay ttl ms", {VALUE_TEXT, "5000"}},
    {"date yyyy dd since until", {VALUE_TEXT, "2025-01-15"}},
    {"time", {VALUE_TEXT, "12:00"}},
    {"lat latitude lon lng longitude", {VALUE_TEXT, "9.14"}},
    {"city location place address origin destination station", {VALUE_TEXT, "Lisbon"}},
    {"lang language locale", {VALUE_TEXT, "en"}},
    {"tz timezone", {VALUE_TEXT, "UTC"}},
    {"region", {VALUE_TEXT, "us-east-1"}},
    {"symbol ticker", {VALUE_TEXT, "AAPL"}},
    {"phone", {VALUE_TEXT, "+15555550100"}},
    {"json args", {VALUE_TEXT, "{}"}},
    {"user username name account login query text message prompt title term topic org project", {VALUE_TEXT, "sample"}},
    {"debug verbose quiet ci dry force skip disable disabled enable enabled color", {VALUE_FLAG, "1"}},
};

struct slice values_words(struct arena *arena, struct slice name)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < name.len; i++) {
        int byte = slice_at(name, i);
        buffer_repeat(&out, ' ', i && ascii_is_upper(byte) && ascii_is_lower(slice_at(name, i - 1)));
        buffer_add_byte(&out, (char)(ascii_is_alnum(byte) ? ascii_to_lower(byte) : ' '));
    }
    return buffer_slice(&out);
}

/* The last word that means something decides: a TOKEN_FILE is a file. */
struct plausible values_for(struct slice name)
{
    AUTO_ARENA *arena = arena_open();
    struct plausible value = {VALUE_UNKNOWN, "sample"};
    for (struct slice rest = values_words(arena, name), word; slice_next_word(&rest, " ", &word);)
        for (size_t i = 0; i < COUNT_OF(meanings); i++)
            if (slice_among(word, meanings[i].words) && !(value.kind == VALUE_PATH && slice_among(word, "file path")) &&
                !(slice_is(word, "name") && slice_starts(slice_of(value.text), "./sample.")) &&
                !(value.kind == VALUE_TEXT && slice_is(word, "name")))
                value = meanings[i].value;
    struct slice words = slice_trim(values_words(arena, name));
    bool is_file = slice_contains(words, "file") || slice_contains(words, "path") || slice_contains(words, "put");
    if (slice_among(words, "to from"))
        return (struct plausible){VALUE_TEXT, "user@mail.example"};
    if (is_file && slice_contains(words, "json"))
        return (struct plausible){VALUE_PATH, "./sample.json"};
    bool is_output_folder = slice_starts(words, "out") && strcmp(value.text, ".") == 0;
    return is_output_folder ? (struct plausible){VALUE_PATH, "./out"} : value;
}
