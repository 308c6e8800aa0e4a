terrella_module(cluster
    SOURCES mpi_crew.cpp post.cpp
    PUBLIC terrella_base
    PRIVATE MPI::MPI_CXX)
