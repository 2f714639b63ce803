/* The trained weights: rules/prose_*.bin, which the rule compiler embeds and counts in the rules' digest. */
#pragma once

#include "scanner/classifier/gate.h"

extern const struct vocabulary prose_vocabulary;
extern const struct gate prose_gate;
extern const char prose_lstms[], prose_lstms_end[];

static inline struct slice weights_of_lstms(void)
{
    return (struct slice){prose_lstms, (uintptr_t)prose_lstms_end - (uintptr_t)prose_lstms};
}
