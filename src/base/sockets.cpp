#include "base/sockets.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <netdb.h>
#include <poll.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <memory>
#include <system_error>

#include "base/error.h"

namespace terrella {
namespace {

std::string without_brackets(const std::string& host) {
    return host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
}

void set_option(const Descriptor& socket, int level, int name, int value) {
    setsockopt(socket.number(), level, name, &value, sizeof value);
}

Listener describe(Descriptor socket) {
    sockaddr_storage storage{};
    auto* address = reinterpret_cast<sockaddr*>(&storage);
    socklen_t length = sizeof storage;
    getsockname(socket.number(), address, &length);
    std::array<char, NI_MAXHOST> number{};
    std::array<char, NI_MAXSERV> port{};
    getnameinfo(address, length, number.data(), number.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
    std::string host = number.data();
    const bool is_loopback = is_loopback_address(host);
    if (host == "0.0.0.0" || host == "::") host = "127.0.0.1";
    if (host.find(':') != std::string::npos) host = '[' + host + ']';
    return {std::move(socket), fmt::format("http://{}:{}/", host, port.data()), is_loopback};
}

std::string why_not(int cause) {
    if (cause == EADDRINUSE) return "the port is in use; give another --port, or --port 0 for any free one";
    if (cause == EACCES) return "the port needs special rights; give a --port above 1023";
    if (cause == EADDRNOTAVAIL) return "it is not an address of this machine; give another --host";
    return std::generic_category().message(cause);
}

}  // namespace

Listener listen_on(const std::string& host, int port) {
    addrinfo wanted{};
    wanted.ai_socktype = SOCK_STREAM;
    addrinfo* first = nullptr;
    if (const int fault =
            getaddrinfo(without_brackets(host).c_str(), std::to_string(port).c_str(), &wanted, &first)) {
        throw Error(fmt::format("cannot listen on \"{}\": {}; give --host an address such as 127.0.0.1", host,
                                gai_strerror(fault)));
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
    int cause = 0;
    for (const addrinfo* at = first; at != nullptr && cause != EADDRINUSE; at = at->ai_next) {
        Descriptor socket(::socket(at->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
        if (socket.number() >= 0) {
            set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
            if (at->ai_family == AF_INET6) set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0);
            if (bind(socket.number(), at->ai_addr, at->ai_addrlen) == 0 &&
                listen(socket.number(), SOMAXCONN) == 0)
                return describe(std::move(socket));
        }
        cause = errno;
    }
    throw Error(fmt::format("cannot listen on {}, port {}: {}", host, port, why_not(cause)));
}

bool is_loopback_address(const std::string& host) {
    constexpr std::uint8_t loopback_network = 127;
    std::array<std::uint8_t, 4> four{};
    if (inet_pton(AF_INET, host.c_str(), four.data()) == 1) return four[0] == loopback_network;
    in6_addr six{};
    if (inet_pton(AF_INET6, without_brackets(host).c_str(), &six) != 1) return false;
    return IN6_IS_ADDR_LOOPBACK(&six) || (IN6_IS_ADDR_V4MAPPED(&six) && six.s6_addr[12] == loopback_network);
}

bool has_hung_up(int socket) {
    pollfd watch{socket, POLLRDHUP, 0};
    return poll(&watch, 1, 0) > 0;
}

void hang_up(int socket) {
    shutdown(socket, SHUT_RDWR);
}

}  // namespace terrella
