#pragma once

#include "base/reporter.h"
#include "site/archive.h"

namespace terrella {

/// Keeps the results of stages in a folder, each under a digest of its inputs.
class StageCache {
public:
    /// Beyond this, what was used longest ago is removed, though never what the present job uses.
    static constexpr std::uintmax_t usual_bytes = std::uintmax_t{2} << 30;

    /// With no folder, it keeps nothing.
    StageCache(Path folder, Reporter& reporter, std::uintmax_t most_bytes = usual_bytes)
        : folder_(std::move(folder)), reporter_(reporter), most_bytes_(most_bytes) {}

    /// What `make(Warn)` returns, or once returned. Either way, `warn` gets its warnings.
    template <class Make>
    auto result_of(std::string_view stage, const std::string& inputs, const Warn& warn, const Make& make) {
        decltype(make(Warn())) result;
        std::vector<std::string> own_warnings;
        const auto run = [&] {
            result = make([&](const std::string& text) { own_warnings.push_back(text); });
        };
        fetch(stage, inputs, run, [&](Archive& archive) { archive(own_warnings, result); });
        for (const std::string& warning : own_warnings) warn(warning);
        return result;
    }

    /// Returns whether there was anything to transfer.
    bool recall(std::string_view stage, const std::string& inputs, const Transfer& transfer);
    /// If it cannot, it warns, and keeps nothing more.
    void keep(std::string_view stage, const std::string& inputs, const Transfer& transfer);

private:
    void fetch(std::string_view stage, const std::string& inputs, const std::function<void()>& run,
               const Transfer& transfer);
    [[nodiscard]] Path entry_of(std::string_view stage, const std::string& inputs) const;
    void trim() const;

    Path folder_;
    Reporter& reporter_;
    std::uintmax_t most_bytes_;
    std::vector<Path> in_use_;
};

/// $TERRELLA_CACHE if that is set, or else `usual`.
Path cache_folder(const Path& usual);

/// For a site that has no folder of its own to write to: terrella in $XDG_CACHE_HOME or ~/.cache.
Path user_cache_folder();

}  // namespace terrella
