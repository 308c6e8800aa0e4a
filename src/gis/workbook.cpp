#include "gis/workbook.h"

#include <fmt/format.h>
#include <ogrsf_frmts.h>
#include <zip.h>

#include <array>

#include "base/numbers.h"
#include "base/text.h"
#include "gis/gdal_support.h"

namespace terrella {
namespace {

/// GDAL holds a whole worksheet in memory, and a small archive can unpack to any size.
constexpr std::uintmax_t max_unpacked_bytes = 4 * Document::max_bytes;

void require_modest_size(const std::string& path) {
    const std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open(path.c_str(), ZIP_RDONLY, nullptr),
                                                                 zip_discard);
    std::uintmax_t bytes = 0;
    zip_stat_t member{};
    for (zip_uint64_t index = 0; archive && zip_stat_index(archive.get(), index, 0, &member) == 0; ++index) {
        if (std::string_view(member.name).ends_with(".xml"))
            bytes += std::min<std::uintmax_t>(member.size, 1ULL << 40);
    }
    if (bytes > max_unpacked_bytes)
        throw Error(fmt::format("unpacks to over {}; split it", describe_bytes(max_unpacked_bytes)));
}

/// Excel takes "24:37" for a time, and GDAL gives that as 00:37:00. Saying so has the cell refused, not
/// misread.
std::string with_doubt_of_days(std::string cell) {
    const bool is_time = cell.size() >= 8 && cell[2] == ':' && cell[5] == ':' &&
                         cell.find_first_not_of("0123456789:.") == std::string::npos;
    return is_time ? cell + " (or whole days more; write it as 24h 37m)" : cell;
}

void read_sheet(OGRLayer& sheet, Document& document) {
    document.open_section(sheet.GetName(), 2);
    const std::size_t table = document.open_table(TableForm::worksheet);
    for (const OGRFeatureUniquePtr& feature : sheet) {
        TableRow row{to_int(feature->GetFID()), {}};
        for (int column = 0; column < feature->GetFieldCount(); ++column)
            row.cells.push_back(with_doubt_of_days(std::string(trim(feature->GetFieldAsString(column)))));
        while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
        if (!row.cells.empty()) document.add_row(table, std::move(row));
    }
}

}  // namespace

Document read_workbook(const Path& path) {
    register_gdal_drivers();
    const GdalErrors errors(path, "cannot read");
    const CPLConfigOptionSetter xlsx_headers("OGR_XLSX_HEADERS", "DISABLE", false);
    const CPLConfigOptionSetter xlsx_types("OGR_XLSX_FIELD_TYPES", "STRING", false);
    const CPLConfigOptionSetter ods_headers("OGR_ODS_HEADERS", "DISABLE", false);
    const CPLConfigOptionSetter ods_types("OGR_ODS_FIELD_TYPES", "STRING", false);
    // An absolute path cannot be mistaken for one of GDAL's connection strings.
    const std::string name = std::filesystem::absolute(path).string();
    Document document;
    try {
        require_modest_size(name);
        constexpr std::array<const char*, 3> drivers{"XLSX", "ODS", nullptr};
        const GDALDatasetUniquePtr dataset(GDALDataset::Open(name.c_str(), GDAL_OF_VECTOR, drivers.data()));
        if (!dataset) throw Error("is damaged, locked with a password, or not a workbook; save it again");
        for (OGRLayer* sheet : dataset->GetLayers()) read_sheet(*sheet, document);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", path.string(), error.what()));
    }
    errors.check();
    return document;
}

}  // namespace terrella
