/* The inside of a sandbox's network namespace: every address is local there, and none leads out. */
#pragma once

#include "lib/base/error.h"

/* Raises the loopback interface, and routes all of IPv4 and IPv6 to it. */
MUST_CHECK bool namespace_route_all_home(struct error *err);
