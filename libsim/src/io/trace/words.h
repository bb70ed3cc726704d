/* The header's "words": those of the host that the scenario uses, and their versions. */
#ifndef SIM_IO_TRACE_WORDS_H
#define SIM_IO_TRACE_WORDS_H

#include "io/trace/reader.h"
#include "io/trace/sink.h"

/* Writes a comma and the member, or nothing if no word is used. */
void sim_trace_write_words(sim_sink *sink, const sim_lexicon *lexicon);
/* Checks the reader's def, and the form of its header's words. */
sim_status sim_trace_read_words(sim_trace_reader *reader, sim_error *err);
/* SIM_ERR_CHECK, naming them, if the def lacks some of those words or has other versions. */
sim_status sim_trace_check_words(const sim_trace_reader *reader, sim_error *err);

#endif
