/* Reads a trace: what the command touched, the capabilities that it showed, and the findings that it earns. */
#pragma once

#include "sandbox-tester/plan/setup.h"
#include "sandbox/sandbox.h"

/* One run and all that led to it. */
struct evidence {
    const struct subject *subject;
    const struct command_plan *command;
    const struct setup *setup;
    const struct sandbox_result *result;
};

/* Adds the run to `report`. */
void judge_run(struct arena *arena, const struct evidence *evidence, struct report *report);

/* Whether the trace has the event only because some interpreter or tool started. */
bool judge_is_noise(const struct event *event);
