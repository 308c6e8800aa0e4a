terrella_module(http
    SOURCES access.cpp connections.cpp job_queue.cpp message.cpp reply.cpp server.cpp syntax.cpp
    PUBLIC terrella_base
    PRIVATE PkgConfig::microhttpd)
