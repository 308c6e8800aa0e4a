terrella_test(painters SOURCES close_up_test.cpp painters_test.cpp LINK terrella_painters terrella_world
    TOGETHER Painted/CloseUps)
