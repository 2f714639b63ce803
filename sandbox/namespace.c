#include "sandbox/namespace.h"

#include "lib/base/fs.h"

#include <errno.h>
#include <linux/rtnetlink.h>
#include <net/if.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

enum { LOOPBACK_INDEX = 1 };

/* `ip route add local default dev lo` */
static bool add_local_route(int netlink, unsigned char family)
{
    struct {
        struct nlmsghdr header;
        struct rtmsg route;
        struct rtattr device;
        int index;
    } request = {
        {.nlmsg_len = sizeof request,
         .nlmsg_type = RTM_NEWROUTE,
         .nlmsg_flags = NLM_F_REQUEST | NLM_F_CREATE | NLM_F_ACK},
        {.rtm_family = family,
         .rtm_table = RT_TABLE_LOCAL,
         .rtm_protocol = RTPROT_STATIC,
         .rtm_scope = RT_SCOPE_HOST,
         .rtm_type = RTN_LOCAL},
        {RTA_LENGTH(sizeof request.index), RTA_OIF},
        LOOPBACK_INDEX,
    };
    struct {
        struct nlmsghdr header;
        struct nlmsgerr result;
    } reply;
    if (send(netlink, &request, sizeof request, 0) < 0 || recv(netlink, &reply, sizeof reply, 0) != sizeof reply)
        return false;
    errno = -reply.result.error;
    return errno == 0;
}

bool namespace_route_all_home(struct error *err)
{
    AUTO_CLOSE int netlink = socket(AF_NETLINK, SOCK_RAW | SOCK_CLOEXEC, NETLINK_ROUTE);
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    if (netlink < 0 || ioctl(netlink, SIOCSIFFLAGS, &loopback) != 0 || !add_local_route(netlink, AF_INET))
        return fail_errno(err, "setting up the network namespace");
    add_local_route(netlink, AF_INET6); /* which the kernel may not have */
    return true;
}
