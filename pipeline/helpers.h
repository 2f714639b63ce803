/* The two kinds of helper process. The launcher's context is the `struct pipeline_options`. */
#pragma once

/* Reads one source's name, sends each of its candidates, then sends an empty message. */
void helper_find(int socket, const void *options);

/* For each candidate that it reads, sends back a report and, when publishing, the bundle's files. */
void helper_vet(int socket, const void *options);
