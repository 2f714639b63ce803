/* Finds encoded stretches of a text and queues what they decode to, so that every rule is applied again. */
#pragma once

#include "scanner/reading.h"

void encodings_open(const struct reading *reading);
