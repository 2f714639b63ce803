/* The parts of a URL as it is written, for text that libcurl would refuse: it may lack a scheme, or have holes. */
#pragma once

#include "lib/base/slice.h"

struct url {
    struct slice scheme; /* with its "://", or empty */
    struct slice host;   /* with its port, and without a login */
    struct slice rest;   /* from the path on */
};

struct url url_split(struct slice text);
