#include "io/trace/words.h"

#include "io/scenario/lexicon.h"
#include "io/trace/digest.h"
#include "io/trace/encode.h"

#include <inttypes.h>
#include <stdio.h>

void sim_trace_write_words(sim_sink *sink, const sim_lexicon *lexicon) {
    bool first = true;
    for (uint32_t i = 0; i < lexicon->count; i++) {
        const sim_host_word *word = &lexicon->words[i];
        if (!word->used) continue;
        if (first)
            SIM_WRITE(sink, ",\"words\":{");
        else
            SIM_WRITE(sink, ",");
        first = false;
        sim_write_string(sink, word->def.name);
        sink->cursor = sim_put_whole(SIM_PUT(sim_sink_reserve(sink), ":"), word->def.version);
    }
    if (!first) SIM_WRITE(sink, "}");
}

sim_status sim_trace_read_words(sim_trace_reader *reader, sim_error *err) {
    SIM_TRY(sim_lexicon_make(&reader->lexicon, &reader->pool, reader->def.words,
                             reader->def.word_count, err));
    const cJSON *words = sim_json_get(reader->header.root, "words"), *word = NULL;
    if (words && !cJSON_IsObject(words))
        return sim_json_fail(err, words, "expected an object of words and their versions");
    uint64_t version = 0;
    cJSON_ArrayForEach (word, words)
        if (!sim_json_u64(word, &version))
            return sim_json_fail(err, word, "expected a version, which is a whole number, got %s",
                                 sim_json_describe(word).text);
    return SIM_OK;
}

sim_status sim_trace_check_words(const sim_trace_reader *reader, sim_error *err) {
    sim_changes lacking = {0};
    const cJSON *word = NULL;
    cJSON_ArrayForEach (word, sim_json_get(reader->header.root, "words")) {
        const sim_host_word *own = sim_lexicon_find(&reader->lexicon, word->string);
        uint64_t version = 0;
        sim_json_u64(word, &version);
        if (own && own->def.version == version) continue;
        char text[160], other[48] = "";
        if (own) snprintf(other, sizeof other, " (it has version %u)", own->def.version);
        snprintf(text, sizeof text, "\"%.63s\" version %" PRIu64 "%s", word->string, version,
                 other);
        sim_changes_add(&lacking, text);
    }
    if (lacking.count == 0) return SIM_OK;
    return sim_fail_in(err, SIM_ERR_CHECK, reader->def.path, 0,
                       "cannot simulate it again: it uses words of its host that this program "
                       "lacks: %s",
                       lacking.list);
}
