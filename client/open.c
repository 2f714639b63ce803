#include "client/open.h"

#include "client/remote/remote.h"
#include "registry/store/store.h"

bool registry_open(const char *location, enum registry_rights rights, struct registry **out, struct error *err)
{
    return registry_is_url(location) ? remote_open(location, out, err) : store_open(location, rights, out, err);
}
