#pragma once

#include <string>

namespace terrella {

/// What may be said of a PostgreSQL connection string: "PG:dbname=... password=..." or a URI.
struct Connection {
    /// Throws a `UsageError`, which quotes none of it, if part of the password could be taken for a setting.
    explicit Connection(const std::string& text);

    /// As GDAL wants it. This alone holds the password.
    std::string secret_text;
    std::string shown;
    std::string database;
    /// If it names exactly one.
    std::string schema;
};

/// The driver's complaint on one line, unless it might quote the connection string.
std::string safe_connection_error(const std::string& complaint);

}  // namespace terrella
