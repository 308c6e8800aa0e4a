#pragma once

#include <mutex>

#include "atlas/atlas.h"
#include "atlas/listing.h"
#include "atlas/open_body.h"

namespace terrella {

/// The listing of a source, kept true to its files. It is safe to call from many threads.
class Shelf {
public:
    /// `bodies` must outlive it. Throws a `UsageError` if a flag does not apply to the source.
    Shelf(AtlasOptions options, OpenBodies& bodies);

    /// Warns of broken files and bodies, and returns whether there is anything to list. Throws an `Error` if
    /// the source is a file, and nothing in it can be shown.
    bool report(Reporter& reporter, bool tells_of_packs = true) const;

    /// As it was when it was last read. This never waits for the disk.
    [[nodiscard]] std::shared_ptr<const Listing> last() const;
    /// Reads the files again if any has come, gone or changed.
    std::shared_ptr<const Listing> current();

    /// Where new definitions go.
    [[nodiscard]] const Path& folder() const { return folder_; }
    /// From now on it lists this definition too, as it is written and with no flags but the grid's size.
    void include(const Path& definition);

private:
    [[nodiscard]] std::vector<ListedFile> files() const;

    AtlasOptions options_;
    OpenBodies& bodies_;
    bool is_folder_;
    Path folder_;

    std::mutex reading_;
    std::vector<Path> included_;
    std::vector<Path> paths_read_;
    FileStamps stamps_;

    mutable std::mutex mutex_;
    std::shared_ptr<const Listing> listing_;
};

}  // namespace terrella
