#include "atlas/downloads.h"

#include <fmt/format.h>
#include <zip.h>

#include <random>

#include "atlas/command_line.h"
#include "atlas/job_reporter.h"
#include "atlas/replies.h"
#include "base/url.h"
#include "engines/engine.h"
#include "export/export.h"
#include "formats/raster_layers.h"

namespace terrella {
namespace fs = std::filesystem;
namespace {

/// `folder` itself is the one thing at the top of the archive.
void write_zip(const Path& folder, const Path& path) {
    std::vector<Path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files.push_back(entry.path());
    }
    std::ranges::sort(files);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(
        zip_open(path.c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
    const auto require = [&](bool is_done) {
        if (is_done) return;
        throw Refusal(500, fmt::format("{}: cannot write: {}", path.string(),
                                       archive ? zip_strerror(archive.get()) : "cannot make it"));
    };
    require(archive != nullptr);
    for (const Path& file : files) {
        zip_source_t* source = zip_source_file(archive.get(), file.c_str(), 0, -1);
        const zip_int64_t index = zip_file_add(
            archive.get(), file.lexically_relative(folder.parent_path()).c_str(), source, ZIP_FL_ENC_GUESS);
        if (index < 0) zip_source_free(source);
        require(index >= 0);
        const bool is_packed = file.extension() == ".png" || file.extension() == ".exr";
        require(zip_set_file_compression(archive.get(), static_cast<zip_uint64_t>(index),
                                         is_packed ? ZIP_CM_STORE : ZIP_CM_DEFLATE, 1) == 0);
    }
    require(zip_close(archive.get()) == 0);
    // Closing has freed it.
    std::ignore = archive.release();
}

}  // namespace

Download::Download(const ListedBody& listed, const OpenBody& body, const HttpRequest& request) : body_(body) {
    if (!body.has_ground()) throw UsageError(listed.name() + " is a giant, and has no ground to export");
    if (listed.file.empty()) throw UsageError("no command makes this trial of a world file; save it first");
    const LatLon centre{required_number(request, "lat", -90, 90), required_number(request, "lon", -360, 360)};
    const double width_km = required_number(request, "width_km", 0.005, widest_km(body.planet()));
    request_.place = WindowPlace{centre, 1000 * width_km};
    if (const auto size = whole_parameter(request, "size", 4, most_samples)) request_.width = to_size(*size);
    request_.month = whole_parameter(request, "month", 1, months).value_or(whole_year);
    if (const auto engine = request.parameter("for")) request_.engine = find_engine(*engine).name;
    if (const auto layer = request.parameter("layer")) {
        const RasterKind kind = find_raster_kind(*layer);
        request_.layer = kind.name;
        if (kind.layer && !body.has_climate())
            throw UsageError(fmt::format("layer: {} has no {}", listed.name(), kind.name));
    }
    const std::string stem = safe_file_name(listed.trial ? listed.id + "_trial" : listed.id);
    const std::string month = request_.month == whole_year ? "" : fmt::format("_{}", request_.month);
    request_.path = is_zip() ? fmt::format("{}_{}", stem, *request_.engine)
                             : fmt::format("{}_{}{}.tif", stem, request_.layer.value_or("height"), month);
    plan_export(request_);

    CommandLine command("export", listed.file);
    command.add_flags(listed.options);
    command.add("-o", request_.path.string());
    url_ = fmt::format("api/bodies/{}/export.{}", url_encoded(listed.key), is_zip() ? "zip" : "tif");
    auto add = [&, separator = '?'](std::string_view name, std::string_view flag, const auto& value) mutable {
        url_ += fmt::format("{}{}={}", std::exchange(separator, '&'), name, value);
        command.add(flag, value);
    };
    if (request_.engine) add("for", "--for", *request_.engine);
    if (request_.layer) add("layer", "--layer", *request_.layer);
    if (request_.month != whole_year) add("month", "--month", request_.month);
    add("lat", "--lat", centre.lat_deg);
    add("lon", "--lon", centre.lon_deg);
    add("width_km", "--width-km", width_km);
    if (request_.width) add("size", "--size", to_double(*request_.width));
    command_ = command.text();
}

HttpResponse Download::make(const Path& folder) const {
    ExportRequest request = request_;
    request.path = folder / request_.path;
    plan_export(request)->write({body_.terrain(), body_.source().site.get()}, *job_reporter());
    const Path file = folder / file_name();
    if (is_zip()) write_zip(request.path, file);
    return {200,
            is_zip() ? "application/zip" : "image/tiff",
            "",
            {{"Content-Disposition", "attachment; filename*=UTF-8''" + url_encoded(file_name())},
             {"Cache-Control", "no-store"}},
            file};
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    if (!path_.empty()) fs::remove_all(path_, ignored);
}

const Path& ScratchFolder::path() {
    for (std::random_device random; path_.empty();) {
        const Path path =
            fs::temp_directory_path() / fmt::format("terrella-{:08x}{:08x}", random(), random());
        if (fs::create_directory(path)) path_ = path;
    }
    fs::permissions(path_, fs::perms::owner_all);
    return path_;
}

}  // namespace terrella
