/* One TCP connection to the fake internet: TLS if the client starts it, then HTTP, mail, or plain bytes. All that
 * the client sends goes into the trace. */
#pragma once

#include "sandbox-tester/net/answers.h"

struct conversation;

/* Borrows the non-blocking socket `fd`. */
struct conversation *conversation_open(struct trace *trace, int fd, const char *host, unsigned port,
                                       enum answers_code answers_with_code);
/* Reads and answers what is waiting. False when it is over. */
bool conversation_serve(struct conversation *conversation);
void conversation_tick(struct conversation *conversation, int64_t now);
/* Records what was left unfinished. */
void conversation_close(struct conversation *conversation);
