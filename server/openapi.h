/* The API's description, in OpenAPI 3.1, made from the tables that the server itself works from. */
#pragma once

#include "server/exchange.h"

handler openapi_serve;
