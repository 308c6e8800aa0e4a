find_package(PNG REQUIRED)
terrella_test(image SOURCES color_test.cpp picture_test.cpp LINK terrella_image PkgConfig::highway PNG::PNG)
target_include_directories(test_image PRIVATE .)
