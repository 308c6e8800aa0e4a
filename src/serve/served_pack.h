#pragma once

#include "base/open_file.h"
#include "publish/pack_version.h"

namespace terrella {

/// A pack whose file may be replaced, or even written over, while it is read. Many threads may read it.
class ServedPack {
public:
    /// `file` is what `path` led to a moment ago. Throws if it no longer does, or is not a sound pack.
    ServedPack(const Path& path, OpenFile file, const std::optional<std::string>& planet);

    [[nodiscard]] const PackVersion& version() const { return version_; }
    [[nodiscard]] const FileState& state() const { return file_.state(); }

    /// False once its bytes have been written over. It outlives the removal or replacement of its file.
    [[nodiscard]] bool is_intact() const { return !file_.has_changed(); }

    /// As `PackVersion::bytes_of`. What it gives is sound only if the pack is still intact afterwards.
    [[nodiscard]] std::optional<std::string> bytes_of(const VersionFile& file) const;

private:
    [[nodiscard]] std::optional<std::string> tile(int level, std::uint64_t index) const;

    OpenFile file_;
    PackVersion version_;
};

}  // namespace terrella
