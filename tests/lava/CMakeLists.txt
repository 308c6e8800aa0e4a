terrella_test(lava SOURCES crust_test.cpp flow_test.cpp obstacles_test.cpp LINK terrella_lava)
