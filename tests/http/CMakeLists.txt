terrella_test(http SOURCES http_test.cpp LINK terrella_http)
