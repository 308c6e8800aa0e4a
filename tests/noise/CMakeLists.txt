terrella_test(noise SOURCES noise_test.cpp LINK terrella_noise)
