terrella_module(publish
    SOURCES channel_file.cpp channels.cpp collect.cpp entry.cpp http_check.cpp http_client.cpp listing.cpp
            pack_version.cpp publish.cpp tile_file.cpp tree.cpp tree_json.cpp tree_paths.cpp version_check.cpp
            version_writer.cpp
    PUBLIC terrella_json terrella_pack
    PRIVATE PkgConfig::curl PkgConfig::isal ZLIB::ZLIB)
