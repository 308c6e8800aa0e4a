#include "base/program_path.h"

namespace terrella {

Path program_path() {
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

}  // namespace terrella
