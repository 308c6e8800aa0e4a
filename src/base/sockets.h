#pragma once

#include <string>

#include "base/open_file.h"

namespace terrella {

/// A TCP socket that is listening.
struct Listener {
    Descriptor socket;
    /// As this machine reaches it, with a final slash.
    std::string url;
    /// Whether only this machine can.
    bool is_loopback = true;
};

/// `host` is a name, or an IPv4 or IPv6 address; "::" stands for every address of both kinds. Port 0 is any
/// that is free.
Listener listen_on(const std::string& host, int port);

/// Whether `host` is an address in numbers that leads only to this machine. IPv6 may be in brackets.
bool is_loopback_address(const std::string& host);

/// Whether the other end has closed the connection.
bool has_hung_up(int socket);

/// Ends the connection, and leaves the descriptor for its owner to close.
void hang_up(int socket);

}  // namespace terrella
