#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace terrella {

/// Bad input or a failed job. The message names the file, the place and the cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A request that makes no sense whatever the files hold.
class UsageError : public Error {
public:
    using Error::Error;
};

/// Receives what the user should know but that does not stop the job.
using Warn = std::function<void(const std::string&)>;

}  // namespace terrella
