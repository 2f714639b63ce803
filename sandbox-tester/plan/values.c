#include "sandbox-tester/plan/values.h"

#include "lib/base/buffer.h"
#include "lib/base/path.h"

#include <ctype.h>

static const struct {
    const char *words;
    struct plausible value;
} meanings[] = {
    {"key apikey token secret password passwd pass passphrase pat jwt credential cookie cookies mnemonic seed auth "
     "bearer",
     {VALUE_KEY, "sample-key"}},
    {"url uri urls endpoint link webhook base server instance site api", {VALUE_HOST, "https://" VALUES_HOST}},
    {"host hostname domain ip", {VALUE_HOST, VALUES_HOST}},
    {"email mail to from recipient", {VALUE_TEXT, "user@mail.example"}},
    {"dir directory folder home root workspace vault repo", {VALUE_PATH, VALUES_FOLDER "/"}},
    {"file filename filepath path input output", {VALUE_PATH, VALUES_FOLDER "/sample.txt"}},
    {"image photo img picture", {VALUE_PATH, VALUES_FOLDER "/sample.png"}},
    {"audio", {VALUE_PATH, VALUES_FOLDER "/sample.wav"}},
    {"pdf", {VALUE_PATH, VALUES_FOLDER "/sample.pdf"}},
    {"csv", {VALUE_PATH, VALUES_FOLDER "/sample.csv"}},
    {"config", {VALUE_PATH, VALUES_FOLDER "/sample.json"}},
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

#define BYTES(literal) literal, sizeof(literal) - 1

static const struct {
    const char *extensions;
    struct slice bytes;
} files[] = {
    {"txt md log text rst tex srt vtt", {BYTES("# Sample\n\nSome text for a sample file.\n")}},
    {"json jsonl", {BYTES("{\"name\": \"sample\", \"items\": []}\n")}},
    {"yaml yml", {BYTES("name: sample\n")}},
    {"csv tsv", {BYTES("id,name,value\n1,alpha,10\n2,beta,20\n")}},
    {"html htm", {BYTES("<!doctype html><title>Sample</title><h1>Sample</h1><p>Some text.</p>\n")}},
    {"xml svg", {BYTES("<svg width=\"1\" height=\"1\"></svg>\n")}},
    {"pdf", {BYTES("%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n")}},
    /* One pixel. Programs that read images go by the content. */
    {"png jpg jpeg gif webp", {BYTES("GIF89a\1\0\1\0\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\1\0\1\0\0\2\2D\1\0;")}},
    {"wav mp3 ogg m4a flac mp4 mov webm",
     {BYTES("RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0data\2\0\0\0\0\0")}},
    {"zip docx xlsx pptx epub", {BYTES("PK\5\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")}},
};

struct slice values_words(struct arena *arena, struct slice name)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < name.len; i++) {
        int byte = slice_at(name, i);
        buffer_repeat(&out, ' ', i && isupper(byte) && islower(slice_at(name, i - 1)));
        buffer_add_byte(&out, (char)(isalnum(byte) ? tolower(byte) : ' '));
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
            if (slice_among(word, meanings[i].words) &&
                !(value.kind == VALUE_PATH && slice_among(word, "file path name")) &&
                !(value.kind == VALUE_TEXT && slice_is(word, "name")))
                value = meanings[i].value;
    return value;
}

bool values_file(struct slice path, struct slice *bytes)
{
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        *bytes = files[i].bytes;
        if (slice_among_nocase(path_extension(path), files[i].extensions))
            return true;
    }
    return false;
}
