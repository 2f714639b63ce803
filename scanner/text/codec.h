/* The encodings that attackers wrap payloads in. Each fails on input that is not of its kind. */
#pragma once

#include "lib/base/buffer.h"

/* These three pass over white space. */
MUST_CHECK bool codec_base64(struct arena *arena, struct slice text, struct slice *out);
MUST_CHECK bool codec_base32(struct arena *arena, struct slice text, struct slice *out);
MUST_CHECK bool codec_hex(struct arena *arena, struct slice text, struct slice *out);

struct slice codec_reverse(struct arena *arena, struct slice text);

/* Whether nearly all of `bytes` is printable UTF-8. */
bool codec_is_text(struct slice bytes);
